import type { OutlineBuilder } from "../outline/builder.ts";
import type { Unit } from "../outline/unit.ts";
import type { Line } from "../text/lines.ts";
import type { Kind } from "./kind.ts";

const FILE_CHANGE = /^(?:(?:new|deleted) file|(?:old|new) mode|similarity|rename |copy |Binary )/;

/** A unified diff: lines under their hunk header, hunks under their file. */
export const diff: Kind = {
  name: "diff",
  form: "lines",
  recognises: (evidence) => evidence.share(/^@@+ -\d/) > 0 && evidence.share(/^(?:[-+ @\\]|diff |index )/) > 0.7,
  outline: (builder, { lines }) => outlineDiff(builder, lines),
};

function outlineDiff(builder: OutlineBuilder, lines: Line[]): void {
  let file: Unit | undefined;
  let hunk: Unit | undefined;
  let linesInFile = 0;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at];
    if (!line) break;
    const { text } = line;
    if (
      text.startsWith("diff ") ||
      ((hunk || !file) && text.startsWith("--- ") && lines[at + 1]?.text.startsWith("+++ "))
    ) {
      // After git's own first line, the hashes and the two file names that follow only repeat it.
      const part = text.startsWith("diff ") ? FILE_CHANGE : /^\+\+\+ /;
      while (part.test(lines[at + 1]?.text ?? "")) at++;
      file = builder.add({ start: line.start, end: (lines[at] ?? line).end }, { salience: 1 });
      hunk = undefined;
      linesInFile = 0;
    } else if (text.startsWith("@@")) {
      hunk = builder.add(line, { parent: file, inherit: 0.9, bond: 0.2, salience: 0.01 });
    } else if (hunk && /^[-+ \\]/.test(text)) {
      // Each file gets its turn before a large one takes the budget, and changes come before their context.
      const changed = /^[-+]/.test(text);
      const salience = (changed ? 0.8 : 0.15) / (1 + (changed ? linesInFile++ : linesInFile) / 12);
      const unit = builder.add(line, { parent: hunk, inherit: changed ? 0.9 : 0.6, lift: 0.5, bond: 0.8, salience });
      // Half of a one-line replacement reads as a plain removal or addition.
      const before = unit.previous;
      if (
        text.startsWith("+") &&
        before &&
        lines[at - 1]?.text.startsWith("-") &&
        !lines[at - 2]?.text.startsWith("-")
      ) {
        before.anchors = [unit];
        unit.anchors = [before];
      }
    } else if (file && !hunk && /^(?:index |--- |\+\+\+ )/.test(text)) {
      builder.add(line, { parent: file, salience: 0.02 });
    } else {
      // A commit's header or message.
      hunk = undefined;
      builder.add(line, { bond: line.afterBlank ? 0.5 : 0.8, salience: 0.7 });
    }
  }
}
