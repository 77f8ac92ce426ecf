import { markFunctions } from "../outline/functions.ts";
import { outlineIndented } from "../outline/indented.ts";
import { CODE_LINE, type Evidence, TREE_LINE } from "./evidence.ts";
import type { Kind } from "./kind.ts";

export function looksLikeCode(evidence: Evidence): boolean {
  const share = evidence.share(CODE_LINE);
  return share > 0.25 || (share > 0.08 && evidence.share(/^\s/) > 0.5);
}

/** Source code in any language, by its indentation. */
export const code: Kind = {
  name: "code",
  form: "nested",
  recognises: (evidence) => looksLikeCode(evidence) && evidence.share(TREE_LINE) <= 0.7,
  outline: (builder, { lines }) => outlineIndented(builder, lines),
};

/** A file of code whose functions are known. Its name alone is not enough: a tool may print a diff or a test run of it. */
export const sourceFile: Kind = {
  name: "code",
  form: "nested",
  recognises: ({ hints }) => hints.definitions?.some(({ kind }) => kind === "function") ?? false,
  outline(builder, { text, lines, hints }) {
    outlineIndented(builder, lines);
    markFunctions(text, builder.units, hints.definitions ?? []);
  },
};
