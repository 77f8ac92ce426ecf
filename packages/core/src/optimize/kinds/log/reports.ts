import type { Unit } from "../../outline/unit.ts";
import type { Line } from "../../text/lines.ts";
import { findingsOf } from "../diagnostics/findings.ts";
import { PLACE } from "../diagnostics/line-forms.ts";
import { prioritise } from "../diagnostics/priorities.ts";
import { readReports } from "../diagnostics/reports.ts";
import { messageOf, withoutLogColours } from "../log-lines.ts";

/** Only the lines around the last few failures are read this closely, so that a long log takes no longer. */
const MOST_FAILURES = 150;
const [BEFORE, AFTER] = [4, 40];
const CLEAR_FAILURE = 0.6;
/** Below this, a line of a report is left to the log's own ranking. */
const LEAST_PRIORITY = 0.4;

/** Raises what a compiler or a test runner reports in the middle of a log: each failure's name, place and message. */
export function raiseReports(units: Unit[], lines: Line[], failureAt: (at: number) => number): void {
  const failures: number[] = [];
  for (let at = lines.length - 1; at >= 0 && failures.length < MOST_FAILURES; at--)
    if (failureAt(at) >= CLEAR_FAILURE) failures.unshift(at);
  const near: number[] = [];
  for (const at of failures) {
    const end = Math.min(lines.length, at + AFTER);
    for (let line = Math.max(at - BEFORE, (near.at(-1) ?? -1) + 1); line < end; line++) near.push(line);
  }
  const read = near.flatMap((at) => {
    const [line, unit] = [lines[at], units[at]];
    const text = messageOf(withoutLogColours(line?.text ?? ""))
      .replace(/^##\[error\]/, "")
      .trimEnd();
    return line && unit && text !== ""
      ? [{ unit, text, line: { ...line, afterBlank: line.afterBlank || isBlank(lines[at - 1]) } }]
      : [];
  });
  const reading = readReports(
    read.map(({ line }) => line),
    read.map(({ text }) => text),
  );
  // A server's own errors have no place in the source, and are ranked by how rare they are.
  const findings = findingsOf(reading).filter(
    ({ sort, head, places }) =>
      sort === "test" || (sort === "error" && (places.length > 0 || PLACE.test(reading.texts[head] ?? ""))),
  );
  const { scores } = prioritise(reading, findings);
  for (const { first, last, head, isEcho } of findings) {
    for (let at = first; at <= last && !isEcho; at++) {
      const unit = read[at]?.unit;
      const priority = scores[at] ?? 0;
      if (!unit || priority < LEAST_PRIORITY) continue;
      unit.alarm = Math.max(unit.alarm, (1 + priority) / 2);
      // Another file's error is not "like the line above".
      if (at === head && unit.family) [unit.family.size, unit.family] = [unit.family.size - 1, undefined];
    }
  }
}

function isBlank(line: Line | undefined): boolean {
  return line !== undefined && messageOf(withoutLogColours(line.text)).trim() === "";
}
