import { outlineIndented } from "../outline/indented.ts";
import { looksLikeCode } from "./code.ts";
import { TREE_LINE } from "./evidence.ts";
import { markup } from "./html.ts";
import type { Kind } from "./kind.ts";

/** YAML, XML and page snapshots. */
export const tree: Kind = {
  name: "tree",
  form: "nested",
  recognises: (evidence) => looksLikeCode(evidence) || (evidence.share(TREE_LINE) > 0.6 && evidence.share(/^\s/) > 0.2),
  suspects: (evidence) => evidence.share(/^\s/) > 0.6 && evidence.share(/[.,] /) < 0.3,
  outline: (builder, { lines }) => outlineIndented(builder, lines),
  ...markup,
};
