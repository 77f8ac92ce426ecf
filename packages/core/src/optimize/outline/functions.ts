import type { Definition } from "../../syntax/definition.ts";
import { NumberedText } from "../../syntax/numbered-text.ts";
import { countUpTo } from "../text/lines.ts";
import type { Block, Unit } from "./unit.ts";

/** With no question, every signature comes before any body. */
const SALIENCE = { signature: 0.9, member: 0.75, body: 0.25 };

/** Ties the units of each function into a block, which is kept whole or as its signature. */
export function markFunctions(text: string, units: Unit[], definitions: readonly Definition[]): void {
  const file = new NumberedText(text);
  const starts = units.map(({ start }) => start);
  const ends = units.map(({ end }) => end);
  const unitsOf = (from: number, to: number) =>
    units.slice(countUpTo(ends, file.startOf(from)), countUpTo(starts, file.endOf(to) - 1));

  for (const { kind, from, to, signatureFrom, signatureTo } of definitions) {
    if (kind !== "function" && kind !== "type") continue;
    const signature = unitsOf(signatureFrom, signatureTo);
    const [head, ...rest] = signature;
    // On one line with others, as in a bundle, a definition has no units of its own.
    if (!head || head.form === "piece") continue;
    const outer = head.block;
    if (!outer) head.salience = Math.max(head.salience, head.parent ? SALIENCE.member : SALIENCE.signature);
    if (rest.length > 0) head.anchors = [...(head.anchors ?? []), ...rest];
    if (kind !== "function") continue;
    const block: Block = { head, bodyStart: file.endOf(signatureTo), units: unitsOf(from, to), outer };
    for (const unit of block.units) {
      if (!outer && unit.start > block.bodyStart) unit.salience *= SALIENCE.body;
      unit.block = block;
    }
  }
  for (const unit of units) correctOwner(unit);
}

/** A line at the margin, as in a long string or after `#if`, neither leaves its function nor owns what follows that. */
function correctOwner(unit: Unit): void {
  const hasEnded = (other: Unit | undefined) => (other?.block?.units.at(-1)?.end ?? unit.end) < unit.end;
  while (hasEnded(unit.parent)) unit.parent = unit.parent?.block?.head.parent;
  if (unit.anchors?.some(hasEnded)) unit.anchors = unit.anchors.filter((anchor) => !hasEnded(anchor));
  const { block, parent } = unit;
  if (block && unit.start > block.bodyStart && (!parent || parent.index < block.head.index)) unit.parent = block.head;
}
