import { createScanner } from "jsonc-parser";
import { MAX_NESTING } from "../../limits.ts";
import type { Span } from "../text/lines.ts";
import { splitPieces } from "../text/pieces.ts";
import { isCursor } from "./json-paging.ts";
import { Unit } from "./unit.ts";

export interface JsonInput {
  text: string;
  grain: number;
  largestTokens: number;
  pieceSize(span: Span, largestTokens?: number): number | undefined;
  blobsIn(span: Span): Span[];
}

export interface JsonScan {
  /** The value's units, root first; absent if the text is not JSON. */
  units?: Unit[];
  /** Where the value ends, or where it stopped being JSON. */
  end: number;
  tooDeep?: boolean;
}

// Below this many characters, marking a gap in a container costs about as much as keeping all of it.
const SHORT_CONTAINER = 100;
const SMALL_ITEMS = 24;
const LARGEST_STRING_TOKENS = 300;
const PLAIN_VALUE = /"[ !#-[\]-\uffff]*"|(?:true|false|null|0|[1-9]\d*)(?=[,\]}\n])/y;
const LITERAL = /^(?:true|false|null|-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?)$/;

/** Reads one JSON object or array from `start`, keeping positions so that values are never spelled anew. */
export function scanJson(input: JsonInput, start: number, limit: number): JsonScan {
  const { text } = input;
  const scanner = createScanner(text, false);
  const units: Unit[] = [];
  let at = start;
  let end = start;
  let token = "";
  let tooDeep = false;
  const shortest = Math.max(Math.min(SHORT_CONTAINER, input.largestTokens * 2), input.grain);

  /** Moves to the next token. `token` is its first character, or empty at the end and for what is not JSON. */
  const advance = () => {
    at = skipJsonSpace(text, end);
    token = text[at] ?? "";
    end = endOfPlainToken(text, at);
    let failed = 0;
    if (end === at) {
      scanner.setPosition(at);
      scanner.scan();
      end = scanner.getPosition();
      failed = scanner.getTokenError();
    }
    if (failed || end > limit) token = "";
    return token;
  };

  /** Reads the value at the current token as a unit that begins at `from`, where its key is. */
  const readValue = (from: number, depth: number): Unit | undefined => {
    const unit = new Unit(from, end, "value");
    unit.opening = at;
    const position = units.push(unit);
    if (token === '"') return cutString(input, unit, units);
    if (token !== "{" && token !== "[") return token && LITERAL.test(text.slice(at, end)) ? unit : undefined;
    tooDeep = depth >= MAX_NESTING;
    if (tooDeep) return undefined;
    unit.form = token === "{" ? "object" : "array";
    if (!readMembers(unit, token === "{" ? "}" : "]", depth + 1)) return undefined;
    unit.end = end;
    if (depth > 0 && (unit.size === 0 || isShort(text, unit, shortest))) {
      units.length = position;
      unit.form = "value";
      unit.firstChild = undefined;
    }
    return unit;
  };

  const readMembers = (container: Unit, closing: string, depth: number): boolean => {
    if (advance() === closing) return true;
    const smallest =
      container.form === "array" ? Math.max(SMALL_ITEMS, input.grain) : input.grain > 8 ? input.grain : 0;
    for (let last: Unit | undefined; ; advance()) {
      const from = at;
      if (container.form === "object" && !(token === '"' && advance() === ":" && advance())) return false;
      const member = readValue(from, depth);
      if (!member) return false;
      container.size++;
      if (
        last?.form === "value" &&
        member.form === "value" &&
        last.end - last.start < smallest &&
        member.end - from < smallest
      ) {
        units.pop();
        last.end = member.end;
        last.members++;
      } else {
        adopt(container, member, last);
        last = member;
      }
      if (advance() !== ",") return token === closing;
    }
  };

  advance();
  return (token === "{" || token === "[") && readValue(at, 0) ? { units, end } : { end: at, tooDeep };
}

function skipJsonSpace(text: string, start: number): number {
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code !== 32 && code !== 10 && code !== 13 && code !== 9) return at;
  }
  return text.length;
}

/** Most tokens are punctuation, or a value that is plain to see, and need no scanner. Gives `at` for any other. */
function endOfPlainToken(text: string, at: number): number {
  const first = text[at];
  if (first === ":" || first === "," || first === "{" || first === "}" || first === "[" || first === "]") return at + 1;
  PLAIN_VALUE.lastIndex = at;
  return PLAIN_VALUE.test(text) ? PLAIN_VALUE.lastIndex : at;
}

/** Whether a unit's value has at most `most` characters, not counting white space. */
function isShort(text: string, { opening, end }: Unit, most: number): boolean {
  if (end - opening <= most) return true;
  if (end - opening > most * 8) return false;
  let length = 0;
  for (let index = opening; index < end; index++) if (text.charCodeAt(index) > 32 && ++length > most) return false;
  return true;
}

function cutString(input: JsonInput, unit: Unit, units: Unit[]): Unit {
  const inside = { start: unit.opening + 1, end: unit.end - 1 };
  if (inside.end - inside.start <= Math.min(SHORT_CONTAINER, input.largestTokens)) return unit;
  if (isCursor(input.text, unit) && inside.end - inside.start <= input.largestTokens * 1.5) return unit;
  const size = input.pieceSize(inside, LARGEST_STRING_TOKENS);
  const blobs = input.blobsIn(inside);
  if (size === undefined && blobs.length === 0) return unit;
  unit.form = "string";
  let last: Unit | undefined;
  const add = ({ start, end }: Span, isBlob: boolean) => {
    const piece = new Unit(start, end, "piece");
    piece.isBlob = isBlob;
    adopt(unit, piece, last);
    units.push(piece);
    last = piece;
  };
  const addUpTo = (end: number) => {
    const start = last?.end ?? inside.start;
    if (start < end) for (const span of splitPieces(input.text, { start, end }, size ?? end, true)) add(span, false);
  };
  for (const blob of blobs) {
    // The letter of an escape reads as base64, but belongs with its backslash.
    const start =
      input.text[blob.start - 1] === "\\" ? blob.start + (input.text[blob.start] === "u" ? 5 : 1) : blob.start;
    addUpTo(start);
    add({ start, end: blob.end }, true);
  }
  addUpTo(inside.end);
  return unit;
}

function adopt(parent: Unit, child: Unit, previous: Unit | undefined): void {
  child.parent = parent;
  child.nested = true;
  child.previous = previous;
  child.position = previous ? previous.position + previous.members : 0;
  if (previous) previous.next = child;
  else parent.firstChild = child;
}
