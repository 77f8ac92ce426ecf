import type { Definition } from "../../syntax/definition.ts";
import type { NumberedText } from "../../syntax/numbered-text.ts";
import { type Excerpt, type Fits, firstLines, wholeLines } from "./excerpt.ts";
import { listSignatures } from "./signatures.ts";

const TOO_LONG = "[Too long for the budget, so these are its signatures. Ask for a member by name]";

/** How likely a definition is to be the one that its name means: lowest first. */
export function standingOf({ kind, isDeclaration }: Definition): number {
  if (kind === "function" || kind === "type") return isDeclaration ? 2 : 0;
  return kind === "variable" ? 1 : 3;
}

/** Without those that lie inside another of them, as a constructor does in its class. */
export function outermost(definitions: Definition[]): Definition[] {
  let end = 0;
  return definitions.filter(({ kind, to }) => {
    if (to <= end) return false;
    if (kind !== "group") end = to;
    return true;
  });
}

/** The same definition, from its first line of code. */
export function withoutComment(definition: Definition): Definition {
  return { ...definition, from: definition.codeFrom };
}

/** What fits of a definition: all of it, the signatures of a class, or the start of a function. */
export function partOfBody(
  file: NumberedText,
  definition: Definition,
  all: readonly Definition[],
  fits: Fits,
  offsets: boolean,
): Excerpt | undefined {
  const whole = wholeLines(file, definition);
  if (fits(whole.text)) return whole;
  const within = all.filter(({ codeFrom, to }) => codeFrom >= definition.from && to <= definition.to);
  const hasMethods = definition.kind !== "function" && within.some(({ kind }) => kind === "function");
  const listed = hasMethods ? listSignatures(file, within, (text) => fits(`${text}\n${TOO_LONG}`)) : undefined;
  return listed ? { ...listed, text: `${listed.text}\n${TOO_LONG}` } : firstLines(file, definition, fits, offsets);
}
