import type { OutlineBuilder } from "../../outline/builder.ts";
import { Column, sampleSalience } from "../../outline/oddities.ts";
import { recordTemplateOf, type Template, templateOf } from "../../outline/templates.ts";
import type { Family, Unit } from "../../outline/unit.ts";
import type { Line } from "../../text/lines.ts";
import { type Evidence, TREE_LINE } from "../evidence.ts";
import type { Kind } from "../kind.ts";
import {
  failureSignal,
  isEmptyEntry,
  isVerdict,
  LEVEL,
  showsFiles,
  TIMESTAMP,
  withoutLogColours,
} from "../log-lines.ts";
import { explainFailures } from "./failures.ts";
import { raiseReports } from "./reports.ts";

interface Sort extends Family {
  head: Family;
  failure: number;
  /** The template's values, by position. Kept only once it recurs. */
  columns: Column<Unit>[];
  seen: number;
  rareness: number;
}

// What a line that occurs once is worth beside an announced failure, which is worth 1.
const ONE_OFF = 0.62;
const MOST_COLUMNS = 32;

const TIMESTAMP_IN_BRACKETS = /^\[[^\]]*\d:\d\d/;

/** Failures and rare lines outrank repeated ones, which are folded. */
export const log: Kind = {
  name: "log",
  form: "records",
  recognises: (evidence) =>
    Boolean(evidence.hints.exitCode) ||
    (evidence.share((line) => TIMESTAMP.test(line.slice(0, 60)) || LEVEL.test(line)) > 0.35 &&
      evidence.share(TREE_LINE) < 0.8),
  suspects: (evidence) => isRepetitive(evidence.sample) || isUnknownOutput(evidence),
  outline: (builder, { lines }) => outlineLog(builder, lines, templateOf),
  showsFailures: true,
  plain: withoutLogColours,
  substance: (text, { form }) => (form === "text" && text !== "" && isEmptyEntry(text) ? 0 : 1),
};

/** A log whose lines are records. */
export const jsonLines: Kind = {
  name: "json_lines",
  form: "records",
  recognises: (evidence) =>
    evidence.lines.length > 1 &&
    evidence.share(/^(?:\{\s*"|\[[^A-Za-z]*[,[{"])/) > 0.8 &&
    evidence.share(TIMESTAMP_IN_BRACKETS) < 0.5,
  outline: (builder, { lines }) => outlineLog(builder, lines, recordTemplateOf),
  isEscaped: true,
};

/** The output of a tool that no kind knows. As a log it keeps its start, its end and whatever speaks of a failure. */
function isUnknownOutput(evidence: Evidence): boolean {
  const { hints, sample } = evidence;
  if (hints.command !== undefined) return !showsFiles(hints.command);
  const isTerse = sample.length > 20 && evidence.share(/[.!?。:]["')]?$|^.{160}|^.{0,60}\p{Ll}{2}\. \p{Lu}/u) < 0.15;
  return hints.filename === undefined && isTerse && sample.some(({ text }) => failureSignal(text) === 1);
}

/** Program output without timestamps: line after line of a few sorts. */
function isRepetitive(sample: Line[]): boolean {
  const lines = sample.filter(({ afterBlank, start, end }) => !afterBlank && end - start < 300);
  if (lines.length < 10 || lines.length < sample.length * 0.8) return false;
  const keys = lines.map(({ text }) => templateOf(text).key);
  const counts = new Map<number, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  // By characters, so that the short recurring lines of a markup language do not outvote its prose.
  const lengthOf = (some: Line[]) => some.reduce((sum, { text }) => sum + text.length, 0);
  const recurring = lines.filter((_, at) => (counts.get(keys[at] ?? 0) ?? 0) > 2);
  const firstWords = new Set(lines.map(({ text }) => /[^\s=,]+/.exec(text)?.[0].replace(/.*[\d/\\].*/, "*")));
  return lengthOf(recurring) > lengthOf(lines) / 2 || firstWords.size <= lines.length / 25 + 1;
}

function outlineLog(builder: OutlineBuilder, lines: Line[], templateOf: (line: string) => Template): void {
  const sorts = new Map<number, Sort>();
  const heads = new Map<number, Family>();
  const units: Unit[] = [];
  const sortOfLine: Sort[] = [];
  const isTimed = lines.slice(0, 200).filter(({ text }) => TIMESTAMP.test(text)).length > 20;
  let entry: Unit | undefined;
  let previous: Sort | undefined;

  for (const line of lines) {
    const text = withoutLogColours(line.text);
    const template = templateOf(text);
    // Lines that differ only in their exit code are not of one sort.
    const key = text.includes("xit") && isVerdict(text) ? -template.key : template.key;
    let sort = sorts.get(key);
    if (!sort) {
      const head = heads.get(template.head) ?? { size: 0 };
      heads.set(template.head, head);
      sort = { size: 0, head, failure: failureSignal(text), columns: [], seen: 0, rareness: 0 };
      sorts.set(key, sort);
    }
    sort.size++;
    sort.head.size++;

    // A stack trace or a wrapped message belongs to the entry above it.
    const continues = entry !== undefined && (isTimed ? !TIMESTAMP.test(line.text) : /^\s/.test(line.text));
    const bond = !continues && sort.head === previous?.head && template.head !== 0 ? 0.25 : 0.85;
    const unit = builder.add(line, { parent: continues ? entry : undefined, inherit: 0.3, bond });
    if (!continues) entry = unit;
    // Lines with no fixed word, such as bare paths, have nothing in common but their form.
    if (unit.form === "text" && template.hasWords) unit.family = sort;
    units.push(unit);
    sortOfLine.push(sort);
    previous = sort;
    const { values } = template;
    for (let index = 0; sort.size > 1 && index < Math.min(values.length / 2, MOST_COLUMNS); index++) {
      const column = sort.columns[index] ?? new Column();
      sort.columns[index] = column;
      column.observeAs((values[2 * index] ?? 0) | 0, values[2 * index + 1] ?? Number.NaN, unit);
    }
  }

  // In a log where most lines are one-offs, being one says little.
  const regularity = 1 - sorts.size / (lines.length + 1);
  units.forEach((unit, at) => {
    const sort = sortOfLine[at];
    if (!sort) return;
    sort.rareness ||= (1 / (1 + Math.log2(sort.size))) * (0.5 + 0.5 / (1 + Math.log2(sort.head.size)));
    const { rareness } = sort;
    const occurrence = sort.seen++;
    const repeat = occurrence === 0 ? 1 : occurrence === sort.size - 1 ? 0.45 : 0.4 / occurrence;
    // What ended a run is usually near its end.
    const lateness = 0.8 + (0.2 * at) / units.length;
    const failure = sort.failure * (0.75 + 0.25 * rareness) * lateness;
    unit.alarm = Math.max(failure, ONE_OFF * rareness * regularity) * repeat;
    const edge = Math.max(sampleSalience(at, Number.POSITIVE_INFINITY), 1 / (units.length - at));
    unit.salience = Math.max(0.6 * edge * edge, 0.3 * regularity * repeat * repeat);
  });

  // A line that differs from its many twins in one value, such as a status, is no mere repeat.
  for (const sort of sorts.values()) {
    for (const odd of new Set(sort.columns.flatMap((column) => column.oddRows()))) {
      const failure = failureSignal(builder.text.slice(odd.start, odd.end));
      odd.alarm = Math.max(odd.alarm, failure * 0.9, ONE_OFF * 0.8 * regularity);
      if (odd.family) sort.size--;
      odd.family = undefined;
    }
  }
  const failureAt = (at: number) => sortOfLine[at]?.failure ?? 0;
  explainFailures(units, lines, failureAt);
  raiseReports(units, lines, failureAt);
  // The pieces and members of a long line are worth what the line is.
  for (const unit of builder.units) {
    if (unit.form === "piece" && unit.parent && !unit.nested) unit.salience ||= unit.parent.salience / 4;
  }
}
