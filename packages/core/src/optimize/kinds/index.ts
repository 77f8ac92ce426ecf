import { OutlineBuilder } from "../outline/builder.ts";
import type { Outline } from "../outline/unit.ts";
import { lineNumbering } from "../text/lines.ts";
import { code, sourceFile } from "./code.ts";
import { columns } from "./columns.ts";
import { diagnostics } from "./diagnostics/diagnostics.ts";
import { diff } from "./diff.ts";
import { Evidence } from "./evidence.ts";
import { history } from "./history.ts";
import { html } from "./html.ts";
import { json } from "./json.ts";
import type { Hints, Kind, Known } from "./kind.ts";
import { branches, folders, paths } from "./listing.ts";
import { jsonLines, log } from "./log/log.ts";
import { prose } from "./prose/prose.ts";
import { files, records } from "./records/records.ts";
import { searchHits } from "./search-hits.ts";
import { table } from "./table.ts";
import { tree } from "./tree.ts";
import { yamlDocuments } from "./yaml-documents.ts";

/** Of two kinds that both recognise a text, the earlier has it. A wrong guess costs ranking quality, never faithfulness. */
const KINDS: Kind[] = [
  json,
  history,
  files,
  diagnostics,
  jsonLines,
  diff,
  sourceFile,
  yamlDocuments,
  records,
  folders,
  branches,
  table,
  columns,
  html,
  paths,
  searchHits,
  log,
  prose,
  code,
  tree,
];

function* kindsOf(evidence: Evidence): Generator<Kind> {
  for (const test of ["claims", "recognises", "suspects"] as const)
    for (const kind of KINDS) if (kind[test]?.(evidence)) yield kind;
}

/** Works out what kind of text this is and cuts it into units, none of much more than `largestTokens`. */
export function outlineText(text: string, largestTokens: number, hints: Known = {}): Outline {
  const builder = new OutlineBuilder(text, largestTokens);
  const evidence = new Evidence(text, hints);
  const finish = (kind: Kind) => ({
    text,
    kind,
    units: builder.units,
    lineAt: lineNumbering(text),
    omissions: builder.omissions,
  });
  for (const kind of kindsOf(evidence)) {
    kind.outline(builder, evidence);
    if (builder.units.length > 0) return finish(kind);
  }
  prose.outline(builder, evidence);
  return finish(prose);
}

/** The kind of a text that is too long to outline, by its start. JSON that is cut short is not recognised. */
export function kindOfSample(sample: string, hints: Hints = {}): Kind {
  for (const kind of kindsOf(new Evidence(sample, hints))) if (kind !== json) return kind;
  return prose;
}

/** Whether this is a kind of output that can be cut hard with no question, since we know what matters in it. */
export function understandsOutput(text: string, hints: Hints = {}): boolean {
  return kindOfSample(text, hints).isUnderstood === true;
}
