import type { OutlineBuilder } from "../../outline/builder.ts";
import { outlineIndented } from "../../outline/indented.ts";
import { own } from "../../outline/owners.ts";
import type { Line } from "../../text/lines.ts";
import { looksLikeCode } from "../code.ts";
import { columns } from "../columns.ts";
import { diff } from "../diff.ts";
import { Evidence } from "../evidence.ts";
import type { Kind } from "../kind.ts";
import { jsonLines, log } from "../log/log.ts";
import { prose } from "../prose/prose.ts";
import { table } from "../table.ts";
import { tree } from "../tree.ts";
import { yamlDocuments } from "../yaml-documents.ts";
import { type Banner, fileBanners, ruledBanners } from "./banners.ts";

const PART_KINDS = [jsonLines, diff, yamlDocuments, table, columns, log, prose];
/** Below this many lines, a part's kind is not worth telling apart from prose or code. */
const FEWEST_LINES = 5;

/** Files or records one after another, each under a banner. Each is cut as its own kind, and brings its banner. */
export const records: Kind = {
  name: "records",
  form: "prose",
  recognises: (evidence) => bannersOf(evidence).length > 0,
  outline(builder, evidence) {
    const { lines } = evidence;
    const banners = bannersOf(evidence);
    outlinePart(builder, lines.slice(0, banners[0]?.at));
    banners.forEach(({ at, length }, nth) => {
      const opening = lines.slice(at, at + length).map((line) => builder.addOwner(line, { bond: 0.9, salience: 1 }));
      const [first, banner] = [opening[0], opening.at(-1)];
      if (!first || !banner) return;
      for (const unit of opening) unit.isHeading = true;
      const body = builder.units.length;
      outlinePart(builder, lines.slice(at + length, banners[nth + 1]?.at));
      for (const unit of builder.units.slice(body)) {
        // Every record is named before any is shown at length.
        unit.salience *= 0.6;
        if (unit.parent) continue;
        unit.parent = banner;
        unit.inherit = 0.8;
        if (unit.index === body) unit.bond = 0.9;
      }
      own(builder.units.slice(first.index), opening);
    });
  },
};

/** The same, where the banners leave no doubt, whatever the files hold. */
export const files: Kind = { ...records, recognises: ({ lines }) => fileBanners(lines).length > 0 };

function bannersOf(evidence: Evidence): Banner[] {
  const named = fileBanners(evidence.lines);
  if (named.length > 0) return named;
  const ruled = ruledBanners(evidence.lines);
  const [first] = ruled;
  // What a failed command printed between rules is a report, in which the failures matter most.
  if (!first || evidence.hints.exitCode) return [];
  // A log, a program or a manual has rules of its own, but does not open with one that has a label.
  const opens = first.at === 0 && first.length !== 2 && /^[^\p{L}\d\s]{3}|^file:/iu.test(evidence.lines[0]?.text ?? "");
  const isOneText = () => log.recognises(evidence) || prose.recognises(evidence) || looksLikeCode(evidence);
  return opens || !isOneText() ? ruled : [];
}

function outlinePart(builder: OutlineBuilder, lines: Line[]): void {
  if (lines.length === 0) return;
  const evidence = new Evidence(builder.text, {}, lines);
  const before = builder.units.length;
  if (lines.length >= FEWEST_LINES) PART_KINDS.find((kind) => kind.recognises(evidence))?.outline(builder, evidence);
  if (builder.units.length > before) return;
  if (tree.recognises(evidence)) outlineIndented(builder, lines);
  else (log.suspects?.(evidence) ? log : prose).outline(builder, evidence);
}
