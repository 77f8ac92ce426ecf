import { lineAround } from "../optimize/parts/excerpt.ts";
import { greatestFitting } from "../optimize/parts/greatest-fitting.ts";
import { qualifiedName } from "../syntax/definition.ts";
import type { Use } from "../syntax/uses.ts";
import { type Answer, type AnswerFits, counted, listPlaces, type Section, type SymbolFile } from "./answer.ts";
import type { Defined } from "./definitions.ts";
import type { SymbolQuestion } from "./question.ts";

/** A line that has the name, in the most telling of its roles there. */
interface Hit extends Use {
  file: SymbolFile;
  lines: number;
}

const ROLES: Use["role"][] = ["call", "reference", "import", "definition", "mention"];
const ALL = Number.POSITIVE_INFINITY;
/** Files named for each sort of line that was not asked for, if there is room. */
const MOST_ASIDE_FILES = 4;
const FEWEST_QUOTED = 3;

/**
 * Every line that calls or uses a name. Short of room, it gives up handles, then the text of lines, and then their
 * numbers. The count is always whole.
 */
export function answerWithUses(
  { name, wants }: SymbolQuestion,
  files: SymbolFile[],
  defined: Defined[],
  fits: AnswerFits,
): Answer | undefined {
  const hits = files.flatMap(hitsIn);
  const having = (...roles: Use["role"][]) => hits.filter(({ role }) => roles.includes(role));
  const calls = having("call");
  const onlyCalls = wants === "calls" && calls.length > 0;

  const writer = (roles: Use["role"][]) => {
    const listed = having(...roles);
    const aside = (label: string, role: Use["role"], mostFiles: number) => {
      const others = roles.includes(role) ? [] : having(role);
      return others.length > 0 ? [`[${label}: ${listPlaces(others, mostFiles, others.length > 16)}]`] : [];
    };
    const others = listed.length - calls.length;
    const what =
      wants === "calls"
        ? `${counted(calls.length, "call")}${others > 0 ? ` and ${counted(others, "other use")}` : ""}`
        : counted(listed.length, "use");
    const fileCount = new Set(listed.map(({ file }) => file)).size;
    const inFiles = fileCount > 1 ? ` in ${fileCount} files` : "";
    const places = defined.map(({ file, definition }) => ({ file, lines: file.text.lineAt(definition.nameAt) }));
    const origin = (mostFiles: number) =>
      places.length === 0 ? "no definition found" : `defined: ${listPlaces(places, mostFiles, places.length > 16)}`;

    const write = (quoted: number, { handles = false, asideFiles = 0, restFiles = ALL, counts = false }): Answer => {
      const rest = listed.slice(quoted);
      const advice = counts ? ". Raise the budget, or filter by folder" : "";
      return {
        sections: sectionsOf(listed.slice(0, quoted), handles),
        notes: [
          `[${what} of the name ${name}${inFiles}; ${origin(asideFiles)}]`,
          ...(rest.length > 0
            ? [`[${rest.length} of them not shown: ${listPlaces(rest, restFiles, counts)}${advice}]`]
            : []),
          ...aside("Used without a call", "reference", asideFiles * 3),
          ...aside("Imported", "import", Math.min(asideFiles, having("import").length > 1 ? 0 : 1)),
          ...aside("In comments, strings or other files", "mention", asideFiles),
        ],
      };
    };
    return { total: listed.length, write };
  };

  // A function that is passed as a value is called by whatever takes it. A type is named far more often than made.
  const isFunction = defined[0]?.definition.kind === "function";
  const narrow = writer(
    onlyCalls ? ["call"] : wants === "calls" ? ["call", "reference"] : ["call", "reference", "import"],
  );
  const isPassed = onlyCalls && isFunction && having("reference").length <= calls.length + FEWEST_QUOTED;
  const wide = isPassed ? writer(["call", "reference"]) : narrow;
  for (const [{ total, write }, style] of [
    [wide, { handles: true, asideFiles: MOST_ASIDE_FILES }],
    [wide, { asideFiles: MOST_ASIDE_FILES }],
    [narrow, { asideFiles: 1 }],
  ] as const) {
    if (greatestFitting(total, (count) => fits(write(count, { ...style, restFiles: 0 }))) === total)
      return write(total, style);
  }

  const { total, write } = narrow;
  const placed = greatestFitting(total, (count) => fits(write(count, { asideFiles: 1 })));
  if (placed > 0) return write(placed, { asideFiles: 1 });
  const counts = true;
  const fewest = Math.max(
    0,
    greatestFitting(Math.min(total, FEWEST_QUOTED), (count) => fits(write(count, { counts, restFiles: 3 }))),
  );
  const restFiles = greatestFitting(files.length, (restFiles) => fits(write(fewest, { counts, restFiles })));
  if (restFiles < 0) return undefined;
  const more = greatestFitting(total - fewest, (count) => fits(write(fewest + count, { counts, restFiles })));
  return write(fewest + more, { counts, restFiles });
}

function hitsIn(file: SymbolFile): Hit[] {
  const byLine = new Map<number, Hit>();
  for (const use of file.uses) {
    const lines = file.text.lineAt(use.at);
    const known = byLine.get(lines);
    if (!known || ROLES.indexOf(use.role) < ROLES.indexOf(known.role)) byLine.set(lines, { ...use, file, lines });
  }
  return [...byLine.values()];
}

function sectionsOf(hits: Hit[], handles: boolean): Section[] {
  const sections: Section[] = [];
  for (const { file, lines: line, at } of hits) {
    const handle = handles ? file.handle : undefined;
    const last = sections.at(-1);
    const header = `[${file.path}${handle ? ` handle=${handle}` : ""}]`;
    const section: Section = last?.file === file ? last : { file, handle, text: header, passages: [] };
    if (section !== last) sections.push(section);
    const { text, passages } = lineAround(file.text, at);
    section.text += `\n${line}${enclosing(file, line, at)}: ${text}`;
    section.passages.push(...passages);
  }
  return sections;
}

/** The innermost function around a place, or else the innermost definition of any kind. */
function enclosing({ definitions }: SymbolFile, line: number, at: number): string {
  const around = definitions.filter(({ kind, from, to, nameAt }) => {
    if (line < from || line > to || kind === "field" || kind === "group") return false;
    return from < to || (kind === "function" && nameAt < at);
  });
  const innermost = around.findLast(({ kind }) => kind === "function") ?? around.at(-1);
  return innermost ? ` in ${qualifiedName(innermost).split(".").slice(-2).join(".")}` : "";
}
