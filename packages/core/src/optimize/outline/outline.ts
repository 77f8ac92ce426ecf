import { type Line, lineNumbering, splitLines } from "../text/lines.ts";
import { OutlineBuilder } from "./builder.ts";
import { outlineDiff } from "./diff.ts";
import { outlineIndented } from "./indented.ts";
import { outlineJson } from "./json.ts";
import { kindOfLines } from "./kind.ts";
import { outlineLog } from "./log.ts";
import { recordTemplateOf, templateOf } from "./log-lines.ts";
import { outlineProse } from "./prose.ts";
import { outlineSearchHits } from "./search-hits.ts";
import { detectTable, outlineTable } from "./table.ts";
import type { Kind, Outline } from "./unit.ts";

const MARKUP_FILE = /\.(?:md|mdx|markdown|rst|adoc)$/i;

const OUTLINERS: Record<Exclude<Kind, "json" | "csv">, (builder: OutlineBuilder, lines: Line[]) => void> = {
  prose: outlineProse,
  code: outlineIndented,
  tree: outlineIndented,
  diff: outlineDiff,
  search_hits: outlineSearchHits,
  json_lines: (builder, lines) => outlineLog(builder, lines, recordTemplateOf),
  log: (builder, lines) => outlineLog(builder, lines, templateOf),
};

/** Works out what kind of text this is and cuts it into units, none of much more than `largestTokens`. */
export function outlineText(text: string, largestTokens: number, name = ""): Outline {
  const builder = new OutlineBuilder(text, largestTokens);
  return { text, kind: build(builder, name), units: builder.units, lineAt: lineNumbering(text) };
}

function build(builder: OutlineBuilder, name: string): Kind {
  if (outlineJson(builder)) return "json";
  const lines = splitLines(builder.text);
  // A manual full of examples looks like code or YAML.
  if (MARKUP_FILE.test(name)) {
    outlineProse(builder, lines);
    return "prose";
  }
  const kind = kindOfLines(lines);
  const table = kind === "json_lines" || kind === "diff" ? undefined : detectTable(builder.text, lines);
  if (table) {
    outlineTable(builder, lines, table);
    return "csv";
  }
  OUTLINERS[kind](builder, lines);
  return kind;
}
