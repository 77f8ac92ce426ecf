import type { Line } from "../text/lines.ts";
import { isRestructured } from "./headings.ts";
import { isHtml } from "./html.ts";
import { LEVEL, TIMESTAMP, templateOf } from "./log-lines.ts";
import { isSearchHit } from "./search-hits.ts";
import type { Kind } from "./unit.ts";

const CODE =
  /[;{}]\s*$|[([]\s*$|^\s*(?:\/\/|\/\*|\*\/|#include|#!|@\w)|^\s*(?:def|class|import|from|return|export|const|let|var|func|fn|pub|if|elif|for|while)\b.*[\w:)"']$|^\s*[\w.[\]]+ [-+:]?= \S|^\s+[\w.]+\(.*\)$/;
const TREE = /^\s*(?:- )?["']?[\w./@-]+["']?:(?:\s|$)|^\s*- \w+(?: "| \[|:|$)|^\s*<\/?\w|^[│ ]*[├└]/;

const TIMESTAMP_IN_BRACKETS = /^\[[^\]]*\d:\d\d/;

type LineTest = RegExp | ((line: string) => boolean);

/** Guesses from a sample of the lines. A wrong guess costs ranking quality, never faithfulness. */
export function kindOfLines(lines: Line[]): Exclude<Kind, "json" | "csv"> {
  const sample = sampleOf(lines);
  const share = (test: LineTest) => shareOf(sample, test);

  if (lines.length > 1 && share(/^(?:\{\s*"|\[[^A-Za-z]*[,[{"])/) > 0.8 && share(TIMESTAMP_IN_BRACKETS) < 0.5)
    return "json_lines";
  if (share(/^@@+ -\d/) > 0 && share(/^(?:[-+ @\\]|diff |index )/) > 0.7) return "diff";
  if (isHtml(lines)) return "tree";
  if (share(isSearchHit) > 0.6) return "search_hits";
  if (share((line) => TIMESTAMP.test(line.slice(0, 60)) || LEVEL.test(line)) > 0.35 && share(TREE) < 0.8) return "log";

  if (isMarkdown(lines) || isRestructured(lines)) return "prose";
  const indented = share(/^\s/);
  if (share(CODE) > 0.25 || (share(CODE) > 0.08 && indented > 0.5)) return share(TREE) > 0.7 ? "tree" : "code";
  if (share(TREE) > 0.6 && indented > 0.2) return "tree";
  if (isRepetitive(sample)) return "log";
  return indented > 0.6 && share(/[.,] /) < 0.3 ? "tree" : "prose";
}

function shareOf(lines: Line[], test: LineTest): number {
  return (
    lines.filter(({ text }) => (test instanceof RegExp ? test.test(text) : test(text))).length / (lines.length || 1)
  );
}

/** Fences or subheadings, with something other than code around them: "# " also opens a comment. */
function isMarkdown(lines: Line[]): boolean {
  let fenced = false;
  const outside = lines.filter(({ text }) => {
    const isFence = text.startsWith("```") || text.startsWith("~~~");
    if (isFence) fenced = !fenced;
    return !fenced && !isFence;
  });
  if (outside.length === lines.length && !lines.some(({ text }) => /^#{2,6} \S/.test(text))) return false;
  const sample = sampleOf(outside);
  return shareOf(sample, CODE) < 0.25 && shareOf(sample, TREE) < 0.6;
}

/** Runs of lines from the start, middle and end, so that a banner or a licence does not decide. */
function sampleOf(lines: Line[]): Line[] {
  if (lines.length <= 300) return lines;
  return [0, 0.25, 0.5, 0.75, 1].flatMap((at) => {
    const start = Math.floor((lines.length - 60) * at);
    return lines.slice(start, start + 60);
  });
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
