import { estimateTokens } from "../../tokens/estimate.ts";
import { findBlobs } from "../text/base64.ts";
import { skipSpace } from "../text/characters.ts";
import { countUpTo, grainOf, type Span } from "../text/lines.ts";
import { splitPieces } from "../text/pieces.ts";
import { scanJson } from "./json-scan.ts";
import { weighJson } from "./json-weights.ts";
import { type Form, type Omissions, Unit } from "./unit.ts";

/** How a unit of the running text relates to those around it. See `Unit` for each field. */
export type Placement = Partial<Pick<Unit, "parent" | "bond" | "inherit" | "lift" | "salience" | "alarm" | "form">>;

const PIECE_TOKENS = 60;
const LONGEST_OWNER = 300;

/** Collects the units of one text, and cuts inside whatever is too long for the budget to hold whole. */
export class OutlineBuilder {
  readonly text: string;
  readonly units: Unit[] = [];
  readonly grain: number;
  readonly largestTokens: number;
  omissions: Omissions | undefined;
  readonly #blobs: Span[];
  readonly #blobEnds: number[];
  #last: Unit | undefined;

  constructor(text: string, largestTokens: number) {
    this.text = text;
    this.grain = grainOf(text);
    this.largestTokens = largestTokens;
    this.#blobs = findBlobs(text);
    this.#blobEnds = this.#blobs.map(({ end }) => end);
  }

  /** Adds a span of the running text, and returns its unit, or the first of them if it had to be cut. */
  add(span: Span, placement: Placement): Unit {
    const size = this.pieceSize(span);
    const blobs = this.blobsIn(span);
    if (blobs.length > 0) return this.#addAroundJson(span, placement) ?? this.#addAroundBlobs(span, blobs, placement);
    if (size === undefined) return this.#append(span, placement.form ?? "text", placement);
    return this.#addAroundJson(span, placement) ?? this.#addPieces(span, size, placement);
  }

  /** Adds a span that others will name as their owner. Half of a commit's id or a file's name would say nothing. */
  addOwner(span: Span, placement: Placement): Unit {
    return span.end - span.start > LONGEST_OWNER ? this.add(span, placement) : this.#append(span, "text", placement);
  }

  /** The parts of a span that are base64. */
  blobsIn({ start, end }: Span): Span[] {
    const found: Span[] = [];
    for (let at = countUpTo(this.#blobEnds, start); ; at++) {
      const blob = this.#blobs[at];
      if (!blob || blob.start >= end) return found;
      found.push({ start: Math.max(start, blob.start), end: Math.min(end, blob.end) });
    }
  }

  /** Adds the units that `scanJson` gave for one value. */
  addJson(units: Unit[], placement: Placement): Unit | undefined {
    const [root] = units;
    if (!root) return undefined;
    weighJson(this.text, units);
    this.#link(root, { ...placement, salience: 1 });
    for (const unit of units) {
      unit.index = this.units.push(unit) - 1;
      unit.salience *= placement.salience ?? 1;
    }
    return root;
  }

  /** The size in characters to cut a span into, or nothing if it can stay whole. */
  pieceSize({ start, end }: Span, largestTokens = this.largestTokens): number | undefined {
    const largest = Math.min(largestTokens, this.largestTokens);
    const length = end - start;
    if (length <= largest) return undefined;
    const sample = this.text.slice(start, Math.min(end, start + 8000));
    // Runs of one character are cheap in tokens, but no unit should be pages long.
    const charactersPerToken = Math.min(6, sample.length / estimateTokens(sample));
    if (length <= largest * charactersPerToken) return undefined;
    return Math.ceil(Math.max(this.grain, 16, Math.min(PIECE_TOKENS, largest / 2) * charactersPerToken));
  }

  /** A long line is often a short label and then JSON. */
  #addAroundJson(span: Span, placement: Placement): Unit | undefined {
    const opening = this.text
      .slice(span.start, Math.min(span.end, span.start + 300))
      .search(/\{\s*"|\[\s*[[{"]|\[[\d.-]+,/);
    if (opening < 0) return undefined;
    const { units, end } = scanJson(this, span.start + opening, span.end);
    if (!units || end - span.start < (span.end - span.start) / 2) return undefined;

    const label =
      opening > 0 ? this.#append({ start: span.start, end: span.start + opening }, "piece", placement) : undefined;
    const root = this.addJson(units, label ? { ...placement, parent: label, bond: 0.9, inherit: 0.9 } : placement);
    if (skipSpace(this.text, end, span.end) < span.end) {
      const rest = { start: end, end: span.end };
      this.#addPieces(rest, this.pieceSize(rest) ?? rest.end, { ...placement, parent: label, bond: 0.5 });
    }
    return label ?? root;
  }

  #addAroundBlobs(span: Span, blobs: Span[], placement: Placement): Unit {
    let first: Unit | undefined;
    const place = () => (first && !first.isBlob ? { ...placement, parent: first, bond: 0.8 } : placement);
    const addText = (part: Span) => {
      const unit = this.#addPieces(part, this.pieceSize(part) ?? part.end, place());
      first ??= unit;
      return first;
    };
    let from = span.start;
    for (const { start, end } of blobs) {
      if (skipSpace(this.text, from, start) < start) {
        addText({ start: from, end: start });
        from = start;
      }
      const blob = this.#append({ start: from, end }, "piece", place());
      blob.isBlob = true;
      first ??= blob;
      from = end;
    }
    return first && from === span.end ? first : addText({ start: from, end: span.end });
  }

  #addPieces(span: Span, size: number, placement: Placement): Unit {
    const [opening = span, ...pieces] = splitPieces(this.text, span, size, false);
    const first = this.#append(opening, "piece", placement);
    // A line's opening says what it is: a time, a file and line number, a row's id. A sentence has no such label.
    const context = placement.form === "sentence" ? placement : { parent: first, inherit: 0.3 };
    pieces.forEach((piece, at) => {
      const salience = (placement.salience ?? 0) * (at === pieces.length - 1 ? 0.5 : 1 / (1 + (at + 1) / 4));
      this.#append(piece, "piece", { ...context, bond: 0.8, salience });
    });
    return first;
  }

  #append({ start, end }: Span, form: Form, placement: Placement): Unit {
    const unit = new Unit(start, end, form);
    unit.index = this.units.push(unit) - 1;
    this.#link(unit, placement);
    return unit;
  }

  #link(unit: Unit, { parent, bond = 0, inherit = 0, lift = 0, salience = 0, alarm = 0 }: Placement): void {
    unit.parent = parent;
    unit.bond = bond;
    unit.inherit = inherit;
    unit.lift = lift;
    unit.salience = salience;
    unit.alarm = alarm;
    unit.previous = this.#last;
    if (this.#last) this.#last.next = unit;
    this.#last = unit;
  }
}
