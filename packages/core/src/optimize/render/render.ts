import type { Outline, Unit } from "../outline/unit.ts";
import type { Selection } from "../pack.ts";
import { skipSpace, withoutColours } from "../text/characters.ts";
import { beforeFrames } from "../text/frames.ts";
import { lineBreakOf } from "../text/lines.ts";
import { Folds, runOfFamily } from "./folds.ts";
import { renderJson } from "./json.ts";
import { amount, describeGap, gapMarker } from "./markers.ts";

export interface RenderOptions {
  /** Whether markers give offsets. They are of use only with a handle. */
  offsets: boolean;
  /** Says, at the end, how to get the rest. */
  note?: string | undefined;
  /** Names the place at which the text goes on after a gap. */
  locate?(offset: number): string;
}

// White space of more than this many characters is a gap like any other.
const LONGEST_SPACE = 64;

/** Writes the kept units in source order, with a marker on a line of its own for each gap. */
export function render(outline: Outline, selection: Selection, options: RenderOptions): string {
  const { text, units } = outline;
  const kept = [...selection.keys()].sort((a, b) => a.index - b.index);
  const running = kept.filter((unit) => !unit.nested);
  const children = new Map<Unit, Unit[]>();
  const omitted = outline.omissions?.((unit) => selection.has(unit));
  const folds = new Folds(running);
  for (const unit of kept) {
    if (!unit.nested || !unit.parent) continue;
    const siblings = children.get(unit.parent);
    if (siblings) siblings.push(unit);
    else children.set(unit.parent, [unit]);
  }

  const redraws = lineBreakOf(text) === "\n";
  const between = (before: Unit | undefined, after: Unit | undefined): string => {
    const end = after && redraws ? beforeFrames(text, after.start) : (after?.start ?? text.length);
    const space = text.slice(before?.end ?? 0, end);
    const adjacent = (before ? before.next : units[0]) === after;
    const run = adjacent ? 0 : runOfFamily(before, after);
    const fold = before ? folds.noteUnder(before, adjacent, run) : "";
    if (adjacent && space.length <= LONGEST_SPACE) return fold + space;

    const gap = measureGap(outline, before, after, end);
    const { holds = "", isSmall = false } = (gap.lines > 0 && omitted?.gap(before, after)) || {};
    const what =
      run > 0 && run === gap.lines ? `${gap.what} like the one above` : gap.what + (holds ? `: ${holds}` : "");
    const resumes = before && after && gap.lines > 0 && options.locate ? ` → ${options.locate(after.start)}` : "";
    const marker = gapMarker(describeGap(what, options.offsets && !isSmall ? gap.start : undefined) + resumes);
    return `${fold}${before ? "\n" : ""}${marker}${after ? "\n" : ""}`;
  };

  const [root] = units;
  const json = { text, selection, offsets: options.offsets };
  if (root?.isContainer && !root.next) {
    // A text that is one JSON value stays one, whatever is kept.
    return renderJson(json, root, children, options.note);
  }
  const plain = outline.kind.plain ?? withoutColours;
  let output = "";
  running.forEach((unit, at) => {
    output += between(running[at - 1], unit);
    output += unit.isContainer ? renderJson(json, unit, children) : plain(text.slice(unit.start, unit.end));
  });
  output += between(running.at(-1), undefined);
  const notes = [...(omitted?.notes ?? []), ...(options.note ? [`[${options.note}]`] : [])].join("\n");
  return notes ? `${output}${output.endsWith("\n") ? "" : "\n"}${notes}` : output;
}

/** A gap within one line is counted in sentences or characters; any other in the lines that it touches. */
function measureGap({ text, lineAt }: Outline, before: Unit | undefined, after: Unit | undefined, end: number) {
  let start = before?.end ?? 0;
  if (before) start += /^(?:\r\n|\n|\r)?/.exec(text.slice(start, start + 2))?.[0].length ?? 0;
  const startsLine = start === 0 || /[\n\r]/.test(text.charAt(start - 1));
  const endsLine = end === text.length || /[\n\r]/.test(text.charAt(end - 1));
  const lines = lineAt(Math.max(start, end - 1)) - lineAt(start) + 1;
  if (lines > 1 || (startsLine && endsLine)) return { start, lines, what: amount(lines, "line") };

  let sentences = 0;
  let unit = before?.next ?? firstOf(after);
  for (; unit && unit !== after && unit.form === "sentence"; unit = unit.next) sentences++;
  const inSentences = unit === after && skipSpace(text, start, end) < end && sentences > 0;
  return {
    start,
    lines: endsLine ? 1 : 0,
    what: inSentences ? amount(sentences, "sentence") : amount(end - start, "character"),
  };
}

function firstOf(unit: Unit | undefined): Unit | undefined {
  let first = unit;
  while (first?.previous) first = first.previous;
  return first;
}
