import type { Unit } from "../../outline/unit.ts";
import type { Line } from "../../text/lines.ts";
import { isVerdict, namesPlace, opensStep, showsCommand, withoutLogColours } from "../log-lines.ts";

// Only the strongest failures are explained, since no budget holds more.
const MOST_EXPLAINED = 24;
const CLEAR_FAILURE = 0.6;
// How many lines from a failure its place in the source, and the command that ran, are looked for.
const PLACE_REACH = 12;
const COMMAND_REACH = 40;
const STEP_REACH = 5000;
const EXPLANATION = 0.92;
// What the last line before a verdict is worth, and how much of that each earlier line keeps.
const LAST_WORDS = 0.8;
const LAST_WORDS_FADE = 0.97;
// What stays of an alarm far above any verdict, and after the last, where a run cleans up.
const FAR = 0.75;
const FAR_LINES = 150;
const AFTERMATH = 0.55;
// What stays of a line's alarm for merely being rare, where the run says that it failed.
const MERELY_RARE = 0.6;

/** Raises the lines that explain a failure: what a step printed last, where the failure was, and what was run. */
export function explainFailures(units: Unit[], lines: Line[], failureAt: (at: number) => number): void {
  const textAt = (at: number) => withoutLogColours(lines[at]?.text ?? "");
  const failures: number[] = [];
  units.forEach(({ alarm }, at) => {
    if (alarm > 0.2 && failureAt(at) >= CLEAR_FAILURE) failures.push(at);
  });
  const verdicts = new Set(failures.filter((at) => isVerdict(textAt(at))));
  if (verdicts.size > 0) weighByVerdicts(units, verdicts, failureAt);

  const strongest = failures
    .map((at) => ({ at, alarm: units[at]?.alarm ?? 0 }))
    .filter(({ alarm }) => alarm >= CLEAR_FAILURE)
    .sort((a, b) => b.alarm - a.alarm)
    .slice(0, MOST_EXPLAINED);
  for (const { at, alarm } of strongest) {
    const raiseNearest = (step: number, reach: number, test: (line: string) => boolean) => {
      for (let distance = 1; distance <= reach; distance++) {
        const unit = units[at + step * distance];
        if (!unit || !test(textAt(at + step * distance))) continue;
        unit.alarm = Math.max(unit.alarm, alarm * EXPLANATION * (1 - distance / reach / 8));
        return;
      }
    };
    // Some languages print the innermost frame before the message, and some after it.
    if (!namesPlace(textAt(at))) for (const step of [-1, 1]) raiseNearest(step, PLACE_REACH, namesPlace);
    raiseNearest(-1, COMMAND_REACH, showsCommand);
    if (verdicts.has(at)) raiseNearest(-1, STEP_REACH, opensStep);
  }
}

function weighByVerdicts(units: Unit[], verdicts: Set<number>, failureAt: (at: number) => number): void {
  let verdict: number | undefined;
  let lastWords = 0;
  for (let at = units.length - 1; at >= 0; at--) {
    const unit = units[at];
    if (!unit) continue;
    if (verdicts.has(at)) {
      verdict = at;
      lastWords = LAST_WORDS;
      // What follows a verdict is the next step.
      const following = units[at + 1];
      if (following && following.parent !== unit) following.bond = 0.25;
    }
    if (failureAt(at) < CLEAR_FAILURE) unit.alarm *= MERELY_RARE;
    if (verdict === undefined) {
      unit.alarm *= AFTERMATH;
      continue;
    }
    const distance = verdict - at;
    const nearness = FAR + ((1 - FAR) * FAR_LINES) / (FAR_LINES + distance);
    unit.alarm = Math.max(unit.alarm * nearness, lastWords / Math.sqrt(unit.family?.size ?? 1));
    lastWords = distance < FAR_LINES ? lastWords * LAST_WORDS_FADE : 0;
  }
}
