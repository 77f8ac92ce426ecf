import { indentOf, type Line } from "../text/lines.ts";
import type { OutlineBuilder } from "./builder.ts";
import type { Unit } from "./unit.ts";

const COMMENT = /^\s*(?:\/\/|\/\*|\*(?:\s|\/|$)|#(?:\s|$)|--\s|@\w)/;
const CLOSER = /^\s*(?:[}\])]+[;,]?|end|fi|done|<\/\w+>)\s*$/;
const IMPORT = /^(?:import|from|use|using|#include|require|package)\b|^(?:const|var) .*\brequire\(/;
const NAME_FIELD = /^\s*(?:id|name|title|key):\s*\S/;
const CONTROL_FLOW = /^\s*(?:\} *)?(?:(?:if|elif|for|while|with|catch|except)[ (]|(?:else|try|finally)\b)/;
const NEAR_LINES = 6;
const MOST_SIGNATURE_LINES = 16;
const MOST_COMMENT_CHARACTERS = 300;
const DEEPEST = 64;

interface Level {
  indent: number;
  unit: Unit;
  line: number;
  isControlFlow: boolean;
  /** How many children of each shape it has had, so that the hundredth like item counts for little. */
  shapes?: Map<string, number>;
}

/** Outlines source code, YAML and page snapshots, where a line belongs to the nearest less indented line above it. */
export function outlineIndented(builder: OutlineBuilder, lines: Line[], root?: Unit): void {
  const levels: Level[] = [];
  const top: Pick<Level, "shapes"> = {};
  let comments: Unit[] = [];
  let afterCloser = false;

  for (let at = 0; at < lines.length; at++) {
    const line = lines[at];
    if (!line) break;
    const indent = depthOf(line.text);
    const isComment = COMMENT.test(line.text);
    const isCloser = CLOSER.test(line.text);
    let closed: Level | undefined;
    while ((levels.at(-1)?.indent ?? -1) >= indent) closed = levels.pop();
    const above = levels.at(-1);
    const parent = isCloser && closed ? closed.unit : (above?.unit ?? root);

    const last = isComment ? commentEnd(lines, at) : signatureEnd(lines, at);
    const repeats = countShape(above ?? top, line.text);
    const worth = isComment || isCloser || IMPORT.test(line.text) ? 0.3 : opensBlock(lines, last, indent) ? 1 : 0.7;
    const base = parent ? Math.min(1, parent.salience * 1.1) * 0.8 : 1;
    const attached = comments.length > 0 && !line.afterBlank;
    const unit = builder.add(
      { start: line.start, end: (lines[last] ?? line).end },
      {
        parent,
        // Top-level blocks are separate things, and so are the items of a list.
        bond: attached
          ? 0.95
          : (closed || afterCloser) && !isCloser && opensBlock(lines, last, indent)
            ? 0.3
            : line.afterBlank
              ? 0.55
              : 0.8,
        inherit: 0.8,
        lift: repeats > 3 ? 0.2 : 0.55,
        salience: (base * worth) / (1 + repeats / 2),
      },
    );
    at = last;
    afterCloser = isCloser;
    // A far-off `if` or loop costs a marker and says little; the declaration around it says where the line is.
    if (above?.isControlFlow && parent === above.unit && at - above.line > NEAR_LINES) {
      const declaration = levels.findLast(({ isControlFlow }) => !isControlFlow)?.unit ?? root;
      unit.needsParent = false;
      unit.anchors = declaration && [declaration];
    }

    if (isComment) {
      comments = attached ? [...comments.slice(-20), unit] : [unit];
      continue;
    }
    // A comment is about the declaration under it.
    if (attached && !isCloser) for (const comment of comments) comment.anchors = [...(comment.anchors ?? []), unit];
    comments = [];
    if (
      above &&
      !above.unit.anchors &&
      NAME_FIELD.test(line.text) &&
      /^\s*(?:- |metadata:)/.test(ownText(builder, above.unit))
    ) {
      above.unit.anchors = [unit];
    }
    if (!isCloser && levels.length < DEEPEST)
      levels.push({ indent, unit, line: at, isControlFlow: CONTROL_FLOW.test(line.text) });
  }
}

function ownText({ text }: OutlineBuilder, { start, end }: Unit): string {
  return text.slice(start, end);
}

/** YAML lets a list stand at the same indent as its key. */
function depthOf(line: string): number {
  const indent = indentOf(line);
  return line.startsWith("- ", indent) ? indent + 0.5 : indent;
}

function opensBlock(lines: Line[], at: number, indent: number): boolean {
  return depthOf(lines[at + 1]?.text ?? "") > indent;
}

function countShape(level: Pick<Level, "shapes">, line: string): number {
  const shape = line.slice(0, 80).replace(/"[^"]*"|\d+|: .*/g, "");
  level.shapes ??= new Map();
  const count = level.shapes.get(shape) ?? 0;
  level.shapes.set(shape, count + 1);
  return count;
}

/** The last line of a comment paragraph. */
function commentEnd(lines: Line[], at: number): number {
  const start = lines[at]?.start ?? 0;
  let last = at;
  for (let next = lines[last + 1]; next && !next.afterBlank && COMMENT.test(next.text); next = lines[last + 1]) {
    const endsSentence = /[.*/:]\s*$/.test(lines[last]?.text ?? "") && !/^\s*\*\/\s*$/.test(next.text);
    if (next.end - start > MOST_COMMENT_CHARACTERS * (endsSentence ? 1 : 2)) break;
    last++;
  }
  return last;
}

/** The last line of a signature whose parameters, or whose opening brace, are on lines of their own. */
function signatureEnd(lines: Line[], at: number): number {
  const text = lines[at]?.text ?? "";
  let last = at;
  if (/[(<]\s*$|\(\{\s*$/.test(text) || (/,\s*$/.test(text) && text.includes("(") && !text.includes(")"))) {
    const indent = indentOf(text);
    for (let index = at + 1; index <= at + MOST_SIGNATURE_LINES; index++) {
      const candidate = lines[index]?.text;
      if (candidate === undefined) break;
      if (/\).*[{:]\s*$/.test(candidate)) last = index;
      if (last > at || indentOf(candidate) <= indent) break;
    }
  }
  return lines[last + 1]?.text.trim() === "{" && !/[,[;{}]\s*$/.test(lines[last]?.text ?? "") ? last + 1 : last;
}
