import type { Budget } from "../tokens/budget.ts";
import { kindOfSample } from "./kinds/index.ts";
import { SQL_TOOL } from "./render/markers.ts";

/** In a smaller budget the hint would take the place of the rows. */
const LEAST_TOKENS = 150;
const SAMPLE_LENGTH = 64 * 1024;
const RECORDS = /^\s*\[\s*\{\s*"/;
/** As an API wraps a page: a list of records under a key, after nothing but plain values. */
const WRAPPED_RECORDS = /^\s*\{[^[\]{}]*:\s*\[\s*\{\s*"/;

/** What the marker of a cut table adds: a sum over the rows that were kept would be wrong. Empty for other texts. */
export function sqlHint(text: string, handle: string, budget: Budget): string {
  if (budget.limit < LEAST_TOKENS || !isTable(text)) return "";
  return `. To count, sum or filter all rows: ${SQL_TOOL} with FROM handle_${handle}`;
}

function isTable(text: string): boolean {
  const sample = text.slice(0, SAMPLE_LENGTH);
  if (RECORDS.test(sample)) return text.trimEnd().endsWith("]");
  if (WRAPPED_RECORDS.test(sample)) return text.trimEnd().endsWith("}");
  const { name } = kindOfSample(sample);
  return name === "json_lines" ? sample.trimStart().startsWith("{") : name === "csv" && !/^\s*[[{]/.test(sample);
}
