import type { Kind } from "../kinds/kind.ts";
import type { Span } from "../text/lines.ts";

/**
 * - `text`: whole lines. `sentence` and `piece`: part of a line.
 * - `object`, `array`, `string`: a JSON value that can be cut; its members or pieces are its children.
 * - `value`: one or more JSON members, kept or left out as a whole.
 */
export type Form = "text" | "sentence" | "piece" | "object" | "array" | "string" | "value";

/** The smallest thing that is kept or left out. Units are in source order, and a parent comes before its children. */
export class Unit implements Span {
  start: number;
  end: number;
  form: Form;
  /** Shown whenever this unit is: its heading, table header, signature or JSON container. */
  parent: Unit | undefined = undefined;
  /** False where the parent only lends its words, as a document's title does to its sections. */
  needsParent = true;
  isHeading = false;
  /** Also shown whenever this unit is: a record's id, a code fence's end. */
  anchors: Unit[] | undefined = undefined;
  /** Say whose this unit is: its commit, file, resource or table header. However small the budget, it needs them. */
  owners: Unit[] | undefined = undefined;
  /** Base64, which is never sent. */
  isBlob = false;
  /** Neighbours in the running text, or in the same JSON container. */
  previous: Unit | undefined = undefined;
  next: Unit | undefined = undefined;
  /** Position in the outline. */
  index = 0;
  /** Whether this is a member or a piece of a JSON value, rather than part of the running text. */
  nested = false;
  /** How many JSON members this unit stands for, and how many come before them in their container. */
  position = 0;
  members = 1;
  /** For a JSON value that can be cut: where it opens, after its key; its first child; how many members it has. */
  opening = 0;
  firstChild: Unit | undefined = undefined;
  size = 0;

  /** The share, 0 to 1, of a match that passes between this unit and `previous`. */
  bond: number;
  /** The share of a match that passes down from `parent`, and up to it. */
  inherit: number;
  lift: number;
  /** What the unit is worth with no question, 0 to 1: does it show the shape, or something new? */
  salience = 0;
  /** How much the unit looks like a failure or a one-off in a log, 0 to 1. */
  alarm: number;
  /** Shared by log lines that differ only in their values. */
  family: Family | undefined = undefined;
  /** The innermost function that this is part of, in a file of code. */
  block: Block | undefined = undefined;

  constructor(start: number, end: number, form: Form) {
    this.start = start;
    this.end = end;
    this.form = form;
    // Where a field starts as a number, V8 gives each unit a heap object of its own for it.
    this.bond = 0;
    this.inherit = 0;
    this.lift = 0;
    this.alarm = 0;
  }

  get isContainer(): boolean {
    return this.form === "object" || this.form === "array" || this.form === "string";
  }

  /** Where the unit's own text ends. A container's own text is its key. */
  get ownEnd(): number {
    return this.isContainer ? this.opening : this.end;
  }
}

/** A function, which is kept whole or reduced to its signature. */
export interface Block {
  /** The first unit of its signature. */
  head: Unit;
  /** The offset at which its signature has ended. */
  bodyStart: number;
  units: Unit[];
  outer: Block | undefined;
}

export interface Family {
  size: number;
}

/** A text cut into units along its own structure. Only white space and overwritten frames lie between its units. */
export interface Outline {
  text: string;
  kind: Kind;
  units: Unit[];
  lineAt(offset: number): number;
  omissions?: Omissions | undefined;
}

/** For a kind that can say what was left out: of each gap between two kept units, and in lines for the end. */
export type Omissions = (isKept: (unit: Unit) => boolean) => {
  gap(before: Unit | undefined, after: Unit | undefined): { holds: string; isSmall: boolean };
  notes: string[];
};
