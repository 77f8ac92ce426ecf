import { PyStreamMCPError } from "../../errors.ts";
import { MAX_NESTING } from "../../limits.ts";
import type { OutlineBuilder } from "../outline/builder.ts";
import { scanJson } from "../outline/json-scan.ts";
import { sampleSalience } from "../outline/oddities.ts";
import type { Unit } from "../outline/unit.ts";
import { skipSpace } from "../text/characters.ts";
import { splitLines } from "../text/lines.ts";
import type { Kind } from "./kind.ts";

const OPENING = /\{\s*"|\[\s*[[{"\d-]/;
const LONGEST_PREAMBLE = 4000;
const SHORTEST_VALUE = 80;

interface Value {
  start: number;
  end: number;
  units: Unit[];
}

/** A text that is mostly JSON, with any lines before, between or after. Only scanning it can tell. */
export const json: Kind = {
  name: "json",
  form: "records",
  claims: () => true,
  recognises: () => false,
  outline: outlineJson,
  isEscaped: true,
  compacts: true,
};

function outlineJson(builder: OutlineBuilder): void {
  const { text } = builder;
  const values = findValues(builder);
  if (values.reduce((sum, { start, end }) => sum + end - start, 0) < text.trim().length / 2 || !values[0]) return;

  let label: Unit | undefined;
  const addText = (start: number, end: number) => {
    const lines = splitLines(text, { start, end });
    label = undefined;
    lines.forEach((line, at) => {
      label = builder.add(line, {
        bond: at === 0 && start > 0 ? 0.1 : 0.5,
        salience: sampleSalience(at, lines.length),
      });
    });
  };
  let from = 0;
  values.forEach(({ start, end, units }, at) => {
    addText(from, start);
    const parent = label && label.end - label.start < 200 ? label : undefined;
    const root = builder.addJson(units, { parent, inherit: 0.5, salience: sampleSalience(at, values.length) });
    if (root && parent && values.length > 1) root.owners = [parent];
    from = end;
  });
  addText(from, text.length);
}

function findValues(builder: OutlineBuilder): Value[] {
  const { text } = builder;
  const values: Value[] = [];
  const first = skipSpace(text, 0, text.length);
  let covered = first;
  // Going on from where each scan stopped keeps the search linear.
  for (let from = first; from < text.length; ) {
    const found =
      from === first && /[[{]/.test(text.charAt(first))
        ? 0
        : text.slice(from, covered + LONGEST_PREAMBLE).search(OPENING);
    if (found < 0) break;
    const start = from + found;
    const { units, end, tooDeep } = scanJson(builder, start, text.length);
    // A run of opening brackets that never closes is merely text.
    if (tooDeep && /[\]}]$/.test(text.trimEnd().slice(-1))) {
      throw new PyStreamMCPError(
        "nesting_too_deep",
        `JSON is nested deeper than ${MAX_NESTING} levels at offset ${end}.`,
      );
    }
    if (!units) {
      // The valid values inside broken JSON would be shown without their paths.
      const opensAsJson = start === first && /^(?:\{|\[\s*[[{"/])/.test(text.slice(first, first + 80));
      if (values.length === 0 && (opensAsJson || end - start > SHORTEST_VALUE)) return [];
    } else if (
      end - start >= SHORTEST_VALUE ||
      (start === first && skipSpace(text, end, text.length) === text.length)
    ) {
      // One record to a line is JSON Lines or a log, and those are kept as whole lines.
      if (values.length >= 2 && !text.slice(start, end).includes("\n")) return [];
      values.push({ start, end, units });
      covered = end;
    }
    from = Math.max(end, start + 1);
  }
  return values;
}
