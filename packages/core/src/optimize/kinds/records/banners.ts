import type { Line } from "../../text/lines.ts";

/** The lines that open a record: `length` of them from the index `at`. */
export interface Banner {
  at: number;
  length: number;
}

// `head` and `tail`, and the tools that pack a repository into one text.
const NAMES_FILE = /^(?:==> .+ <==|<(?:file|document) (?:path|name)="[^"]+">)$/;
// `===== #12`, `--- notes.txt ---`, `*** 1. row ***`, `-[ RECORD 1 ]---`, `File: src/a.ts`.
const LABELLED = /^(={2,}|-{3,}|\*{3,}|#{7,}|~{3,}|_{3,}|>{3,}|─{2,}|━{2,}|-\[|(?:File|FILE):) +#?[^\s=*#~|+-]/;
const TEST_EVENT = /^(?:---|===) (?:RUN|PASS|FAIL|SKIP|CONT|PAUSE|NAME)\b/;
const RULE = /^(?:={3,}|-{3,}|\*{3,}|_{3,}|:{5,}|#{7,}|─{3,}|━{3,})$/;
const PATH = /\w[/\\][\w.]|\w\.[a-z]{1,5}\b/;
const MOST_PREAMBLE_LINES = 12;
const MOST_LINES_OF_AN_INDEX = 500;
const FEWEST_BARE_RULES = 3;

/** Banners that nothing else looks like. */
export function fileBanners(lines: Line[]): Banner[] {
  const banners = where(lines, ({ text }) => NAMES_FILE.test(text), 1);
  return (banners[0]?.at ?? 0) < (banners.length > 1 ? MOST_LINES_OF_AN_INDEX : 1) ? banners : [];
}

/** Rules with a label in them, between them or under them. A document's own headings can look much the same. */
export function ruledBanners(lines: Line[]): Banner[] {
  const rules = where(lines, ({ text }) => RULE.test(text), 2);
  const isSound = (banners: Banner[]) =>
    banners.length > 1 &&
    banners.length * 2 <= lines.length &&
    ((banners[0]?.at ?? 0) < MOST_PREAMBLE_LINES ||
      banners.every(({ at, length }) => lines.slice(at, at + length).some(({ text }) => PATH.test(text))));
  return [framed(lines, rules), labelled(lines)].find(isSound) ?? bare(lines, rules);
}

function where(lines: Line[], test: (line: Line) => boolean, length: number): Banner[] {
  const banners: Banner[] = [];
  lines.forEach((line, at) => {
    if (test(line)) banners.push({ at, length });
  });
  return banners;
}

function framed(lines: Line[], rules: Banner[]): Banner[] {
  const banners: Banner[] = [];
  for (const { at } of rules) {
    const isFree = at >= (banners.at(-1)?.at ?? -3) + 3;
    const isTight = !lines[at + 1]?.afterBlank && !lines[at + 2]?.afterBlank;
    if (isFree && isTight && lines[at + 2]?.text === lines[at]?.text) banners.push({ at, length: 3 });
  }
  return banners.length * 4 > rules.length ? banners : [];
}

function labelled(lines: Line[]): Banner[] {
  const all = where(lines, ({ text }) => LABELLED.test(text) && !TEST_EVENT.test(text), 1);
  const textOf = ({ at }: Banner) => lines[at]?.text ?? "";
  const ruleOf = (banner: Banner) => LABELLED.exec(textOf(banner))?.[1] ?? "";
  // A lighter rule divides a record, as `--- comments ---` does, so it opens one only where there is no heavier.
  const heavy = all.filter((banner) => ruleOf(banner).startsWith("==="));
  const [first] = heavy.length > 1 ? heavy : all;
  if (!first) return [];
  const banners = all.filter((banner) => ruleOf(banner)[0] === ruleOf(first)[0]);
  // Rules of several lengths are the levels of a wiki's headings, unless they centre their labels.
  const isOneLevel =
    banners.every((banner) => ruleOf(banner) === ruleOf(first)) || banners.every((banner) => ruleOf(banner).length > 6);
  return isOneLevel && ruleOf(first) !== "==" ? banners : [];
}

/** Where a rule has no label, the line under it says which record this is. */
function bare(lines: Line[], rules: Banner[]): Banner[] {
  const style = lines[rules[0]?.at ?? -1]?.text;
  const banners = rules.filter(({ at }) => lines[at]?.text === style && lines[at + 1] && lines[at + 1]?.text !== style);
  const underlines = banners.filter(({ at }) => !lines[at]?.afterBlank && lines[at - 1]?.afterBlank);
  if (banners.length < Math.max(FEWEST_BARE_RULES, rules.length * 0.7) || underlines.length * 2 > banners.length)
    return [];
  return rules[0]?.at === 0 ? banners : [{ at: 0, length: 1 }, ...banners];
}
