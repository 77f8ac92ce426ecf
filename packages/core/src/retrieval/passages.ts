import { kindOfSample, outlineText } from "../optimize/kinds/index.ts";
import type { Outline, Unit } from "../optimize/outline/unit.ts";
import { withoutColours } from "../optimize/text/characters.ts";
import type { Span } from "../optimize/text/lines.ts";
import type { Embedder } from "../ranking/models.ts";
import { forModel } from "../semantic/call-model.ts";
import { isEnglishProse, mayBeEnglish } from "../semantic/language.ts";
import type { DocumentShape } from "./layout.ts";

/** A stretch of a document that is ranked as one. A document's passages follow one another, and leave nothing out. */
export interface CutPassage extends Span {
  /** The headings that it stands under, outermost first, without the document's title. */
  headings: string[];
  /** Whether it is the first of its section. */
  opens: boolean;
}

export interface CutDocument {
  /** From its front matter or its first heading, or "". */
  title: string;
  /** Whether it is running text or code. Models are no better than words on records and logs. */
  readable: boolean;
  /** At least one. */
  passages: CutPassage[];
}

/** In characters. A passage ends at the first paragraph's end after `enough`, and is cut short only at `most`. */
const CUT = { aim: 450, most: 700, least: 200, enough: 270 };
/** Where no heading says that paragraphs belong together, each stands alone. */
const ENOUGH_WITHOUT_HEADINGS = 100;
/** Records are told apart by their words once their file is open, so here they can be taken many at a time. */
const BLOCK = 3000;
/** A longer text is no manual, and its outline would take more memory than it is worth. */
const LONGEST_OUTLINED = 4 * 1024 * 1024;
const SAMPLE = 32 * 1024;
const LARGEST_UNIT_TOKENS = 200;
const LONGEST_HEADING = 100;
const FRONT_MATTER = /^\ufeff?(---|\+\+\+)[ \t]*\r?\n([\s\S]{0,8000}?)\n\1[ \t]*(?:\r?\n|$)/;

/** Cuts along headings and paragraphs. `name` is the document's path, which may tell its format. */
export function cutPassages(text: string, name: string): CutDocument {
  const isData = text.length > SAMPLE && /^\s*[[{]\s*["[{]/.test(text.slice(0, 200));
  if (isData || text.length > LONGEST_OUTLINED) {
    const readable = !isData && kindOfSample(text.slice(0, SAMPLE)).form === "prose";
    return { title: "", readable, passages: inBlocks(text, readable ? CUT.most : BLOCK) };
  }
  return cutOutline(outlineText(text, LARGEST_UNIT_TOKENS, { filename: name }));
}

export function cutOutline({ text, kind, units }: Outline): CutDocument {
  if (kind.form !== "prose" && kind.form !== "nested") {
    const readable = !kind.showsFailures && holdsSentences(text.slice(0, SAMPLE));
    return { title: "", readable, passages: inBlocks(text, readable ? CUT.aim : BLOCK) };
  }
  const running = units.filter(({ nested }) => !nested);
  const nameOf = (unit: Unit) => headingText(text.slice(unit.start, unit.ownEnd));
  const declared = /^title\s*[:=][ \t]*["']?(.*?)["']?\s*$/m.exec(FRONT_MATTER.exec(text)?.[2] ?? "")?.[1];
  const tops = running.filter(({ isHeading, parent }) => isHeading && !parent);
  const top = tops.length === 1 ? tops[0] : undefined;
  const title = headingText(declared ?? "") || (top ? nameOf(top) : "");

  const ownersOf = (unit: Unit | undefined): Unit[] => {
    const owners: Unit[] = [];
    for (let owner = unit; owner; owner = owner.parent)
      if (owner.isHeading || (kind.form !== "prose" && owner !== unit)) owners.unshift(owner);
    return owners;
  };
  const enough = kind.form === "prose" && tops.length === 0 ? ENOUGH_WITHOUT_HEADINGS : CUT.enough;
  const passages = sectionsOf(running).flatMap((section) =>
    startsIn(section, text, enough).map((first) => {
      const owners = ownersOf(first === section[0] ? (section.findLast(({ isHeading }) => isHeading) ?? first) : first);
      return {
        start: first.start,
        end: 0,
        headings: owners.map(nameOf).filter((name) => name !== title),
        opens: first === section[0],
      };
    }),
  );
  passages.forEach((passage, at) => {
    if (at === 0) passage.start = 0;
    passage.end = passages[at + 1]?.start ?? text.length;
  });
  return { title, readable: true, passages: passages.length > 0 ? passages : inBlocks(text, BLOCK) };
}

/** A heading with nothing of its own under it goes with the section that follows. */
function sectionsOf(units: Unit[]): Unit[][] {
  const sections: Unit[][] = [];
  for (const unit of units) {
    const section = sections.at(-1);
    if (section && (!unit.isHeading || section.at(-1)?.isHeading)) section.push(unit);
    else sections.push([unit]);
  }
  return sections;
}

/** The first unit of each passage. A passage ends with a paragraph if it can, and no stub is left at the end. */
function startsIn(section: Unit[], text: string, enough: number): Unit[] {
  const end = section.at(-1)?.end ?? 0;
  const starts: Unit[] = [];
  for (const unit of section) {
    const { previous } = unit;
    const first = starts.at(-1);
    if (first && previous) {
      const length = previous.end - first.start;
      if (
        previous.isHeading ||
        length < Math.min(CUT.least, enough) ||
        end - unit.start < Math.min(CUT.least, enough) / 2
      )
        continue;
      const opensBlock = /\n\s*\n/.test(text.slice(previous.end, unit.start)) && text[previous.end - 1] !== ":";
      if (opensBlock ? length < enough : unit.end - first.start <= CUT.most) continue;
    }
    starts.push(unit);
  }
  return starts;
}

/** Blocks of about `length` that end with a line, or at least with a word. */
function inBlocks(text: string, length: number): CutPassage[] {
  const passages: CutPassage[] = [];
  let start = 0;
  do {
    const after = text.slice(start + length, start + length * 1.5);
    const lineEnd = after.indexOf("\n");
    const end = Math.min(text.length, start + length + 1 + (lineEnd >= 0 ? lineEnd : after.search(/[\s,;"]/)));
    passages.push({ start, end, headings: [], opens: true });
    start = end;
  } while (start < text.length);
  return passages;
}

/** A table of questions and answers is worth a model's reading; one of names and numbers is not. */
function holdsSentences(sample: string): boolean {
  const runs = sample.match(/(?:\p{L}{1,20}[,.?!]? ){7,60}/gu) ?? [];
  return runs.reduce((sum, run) => sum + run.length, 0) > sample.length / 3;
}

function headingText(heading: string): string {
  const bare = withoutMarkup(heading.slice(0, LONGEST_HEADING * 4)).replace(/^[#= ]+|[#= ]+$|\{#.*\}/gm, "");
  return forModel(bare, LONGEST_HEADING);
}

/** Addresses and rules take up a model's short window, and say little. */
function withoutMarkup(text: string): string {
  return text
    .replace(/\]\([^()\s]{1,500}\)/g, "")
    .replace(/<\/?[a-zA-Z][^<>]{0,300}>|\{%[^{}]{0,300}%\}/g, (tag) => (/[ =/]/.test(tag) ? " " : tag))
    .replace(/([-=~^*+#_])\1{2,}|:[a-z]{2,12}:(?=`)|[`*[]/g, "");
}

/** What a model reads of a passage: its text, after its title and headings. */
export function textForModel(text: string, title: string, { start, end, headings }: Omit<CutPassage, "opens">): string {
  const path = [title, ...headings].filter(Boolean).join(" > ");
  const body = withoutMarkup(withoutColours(text.slice(start, Math.min(end, start + BLOCK))));
  // The heading is in the path already.
  const own = body.replace(/^\s*(?:#{1,6} .*\n\s*)+/, "");
  return forModel(path ? `${forModel(path, 250)}: ${own}` : own);
}

/** What an embedder reads of each passage, or "" for one that it cannot read. `name` is the document's path. */
export function textsForModel(text: string, name: string, cut: CutDocument, { multilingual }: Embedder): string[] {
  const isRead = cut.readable && (multilingual || isEnglishProse(text));
  const title = titleFor(cut, name);
  return cut.passages.map((passage) => {
    const read = isRead ? textForModel(text, title, passage) : "";
    return multilingual || mayBeEnglish(read) ? read : "";
  });
}

/** A document with no title goes by the name of its file. */
export function titleFor({ title }: CutDocument, name: string): string {
  const file = /([^/\\]{1,100})\.\w{1,8}$/.exec(name.slice(-200))?.[1];
  return title || (file?.replace(/[_.-]+/g, " ") ?? "");
}

export function shapeOf({ passages }: CutDocument): DocumentShape {
  return {
    ends: passages.map(({ end }) => end),
    openings: passages.flatMap(({ opens }, at) => (opens ? [at] : [])),
  };
}
