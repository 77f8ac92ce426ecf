import type { Omissions, Unit } from "../../outline/unit.ts";
import type { Finding } from "./findings.ts";
import { isSkipped } from "./line-forms.ts";
import type { Reading } from "./reports.ts";

const NOUNS = { test: "failure", error: "error", warning: "warning", change: "change" };
const MOST_FILES = 8;
const LONGEST_FILE = 60;
/** A gap of so few lines inside a report is not worth the tokens of its offset. */
const SMALL_GAP = 30;

/** Says what each gap holds, and at the end which findings are not shown at all. `units` has each line's first unit. */
export function omissionsOf(units: Unit[], { forms, texts }: Reading, all: Finding[]): Omissions {
  const findings = all.filter(({ isEcho }) => !isEcho);
  const lineOf = new Map(units.map((unit, at) => [unit, at]));
  const heads = new Map(findings.map((finding) => [finding.head, finding]));
  const causeOf = ({ sort, cause }: Finding) => `${sort} ${cause}`;

  return (isKept) => {
    const isShown = (at: number) => Boolean(units[at] && isKept(units[at]));
    const shown = new Set(
      findings.filter(({ head, message }) => [head, ...message.slice(0, 1)].every(isShown)).map(causeOf),
    );
    const hidden = findings.filter((finding) => !isShown(finding.head) && finding.sort !== "warning");
    return {
      gap(before, after) {
        const from = before ? (lineOf.get(before) ?? lineOf.get(before.parent ?? before) ?? 0) + 1 : 0;
        const to = (after && lineOf.get(after)) ?? (after ? from : units.length);
        const counts = new Map<string, number>();
        const count = (what: string) => counts.set(what, (counts.get(what) ?? 0) + 1);
        for (let at = from; at < to; at++) {
          const finding = heads.get(at);
          if (finding) count(NOUNS[finding.sort]);
          else if (forms[at] === "passed") count(isSkipped(texts[at] ?? "") ? "skipped" : "passing");
          else if (forms[at] === "progress") count("progress");
        }
        const parts = [...counts].map(
          ([what, n]) => `${n} ${what}${n > 1 && Object.values(NOUNS).includes(what) ? "s" : ""}`,
        );
        return { holds: parts.join(", "), isSmall: parts.length === 0 && to - from < SMALL_GAP };
      },
      notes: [
        noteOn(
          hidden.filter((finding) => !shown.has(causeOf(finding))),
          "not shown",
        ),
        noteOn(
          findings.filter(
            (finding) =>
              finding.sort !== "warning" &&
              shown.has(causeOf(finding)) &&
              !finding.message.slice(0, 1).concat(finding.head).every(isShown),
          ),
          "with the same message as one that is shown",
        ),
      ].flat(),
    };
  };
}

function noteOn(findings: Finding[], what: string): string[] {
  const [first] = findings;
  if (!first) return [];
  const counts = new Map<string, number>();
  for (const { file } of findings) if (file) counts.set(file, (counts.get(file) ?? 0) + 1);
  // A name is data, and must not close our bracket.
  const files = [...counts].map(([file, count]) => `${file.slice(-LONGEST_FILE).replace(/[[\]]/g, "")} (${count})`);
  const others = files.length > MOST_FILES ? ` and ${files.length - MOST_FILES} more files` : "";
  const noun = NOUNS[findings.every(({ sort }) => sort === first.sort) ? first.sort : "test"];
  const where = files.length > 0 ? `: ${files.slice(0, MOST_FILES).join(", ")}${others}` : "";
  return [`[${findings.length} more ${noun}${findings.length > 1 ? "s" : ""} ${what}${where}]`];
}
