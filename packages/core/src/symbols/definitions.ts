import { outermost, partOfBody, standingOf, withoutComment } from "../optimize/parts/bodies.ts";
import { type Excerpt, wholeLines } from "../optimize/parts/excerpt.ts";
import { greatestFitting } from "../optimize/parts/greatest-fitting.ts";
import type { Definition } from "../syntax/definition.ts";
import { definitionsNamed, type SymbolName } from "../syntax/names.ts";
import { lineRange } from "../syntax/numbered-text.ts";
import { type Answer, type AnswerFits, listPlaces, type Section, type SymbolFile } from "./answer.ts";

export interface Defined {
  file: SymbolFile;
  definition: Definition;
}

const MOST_LISTED_FILES = 12;
const MOST_TRIED = 40;
/** In lines. A longer comment is a manual page, which the citation points to. */
const LONGEST_COMMENT = 12;

/** The definitions of a name, those with a body first. */
export function definedIn(files: SymbolFile[], symbol: SymbolName): Defined[] {
  const all = files.flatMap((file) =>
    outermost(definitionsNamed(file.definitions, symbol, file.path)).map((definition) => ({ file, definition })),
  );
  // `Parser.parse` means the method, although `parse` in Parser.ts answers to it too.
  const owned = all.filter(({ definition }) => `.${definition.owner}`.endsWith(`.${symbol.owner}`));
  return (symbol.owner && owned.length > 0 ? owned : all).sort(
    (a, b) => standingOf(a.definition) - standingOf(b.definition),
  );
}

/** Whole definitions for as long as they fit, and the places of the others. */
export function answerWithDefinitions(all: Defined[], fits: AnswerFits): Answer | undefined {
  const [best] = all;
  if (!best) return undefined;
  const alike = all.filter(({ definition }) => standingOf(definition) === standingOf(best.definition));
  // Overloads are declared beside the body that serves them.
  const isOverload = ({ file, definition }: Defined) =>
    definition.isDeclaration && alike.some((one) => one.file === file && one.definition.owner === definition.owner);
  const wanted = [...new Set([...alike, ...all.filter(isOverload)])].slice(0, MOST_TRIED);

  const write = (shown: Map<Defined, Excerpt>, mostFiles: number): Answer => {
    const rest = all.filter((one) => !shown.has(one));
    const places = rest.map(({ file, definition }) => ({ file, lines: lineRange(definition) }));
    const note = `[${rest.length} more of this name, not shown: ${listPlaces(places, mostFiles)}]`;
    return { sections: sectionsOf(shown), notes: rest.length > 0 ? [note] : [] };
  };
  const withPlaces = (shown: Map<Defined, Excerpt>) =>
    write(
      shown,
      greatestFitting(MOST_LISTED_FILES, (count) => fits(write(shown, count))),
    );

  const shown = new Map<Defined, Excerpt>();
  for (const one of wanted) {
    const { from, codeFrom } = one.definition;
    const range = codeFrom - from > LONGEST_COMMENT ? withoutComment(one.definition) : one.definition;
    shown.set(one, wholeLines(one.file.text, range));
    if (fits(write(shown, one === best ? 0 : MOST_LISTED_FILES))) continue;
    shown.delete(one);
    if (one === best) break;
  }
  if (shown.size > 0) return withPlaces(shown);

  const { file } = best;
  const definition = withoutComment(best.definition);
  for (const mostFiles of [MOST_LISTED_FILES, 0]) {
    const fitsAlone = (text: string) => fits(write(new Map([[best, { text, passages: [] }]]), mostFiles));
    const part = partOfBody(file.text, definition, file.definitions, fitsAlone, file.handle !== undefined);
    if (part) return write(new Map([[best, part]]), mostFiles);
  }
  return undefined;
}

function sectionsOf(shown: Map<Defined, Excerpt>): Section[] {
  const files = new Set([...shown.keys()].map(({ file }) => file));
  return [...files].map((file) => {
    const own = [...shown]
      .filter(([one]) => one.file === file)
      .sort(([a], [b]) => a.definition.from - b.definition.from);
    const { handle, path } = file;
    const texts = own.map(([{ definition }, { text, passages }], at) => {
      const hasComment = passages[0]?.startLine === definition.from;
      const range = lineRange(hasComment ? definition : withoutComment(definition));
      const comment =
        hasComment || definition.from === definition.codeFrom ? "" : `, comment from line ${definition.from}`;
      const owner = definition.owner ? ` in ${definition.owner}` : "";
      return `[${path}:${range}${owner}${comment}${handle && at === 0 ? ` handle=${handle}` : ""}]\n${text}`;
    });
    return { file, handle, text: texts.join("\n"), passages: own.flatMap(([, { passages }]) => passages) };
  });
}
