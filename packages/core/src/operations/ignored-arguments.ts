import type { ExpandResult } from "../optimize/expand.ts";
import { type BudgetOptions, resolveBudget } from "../tokens/budget.ts";

const MOST_NAMED = 4;
const LONGEST_NAME = 24;
/** Below this, a page has no room beside its last line. */
const LEAST_PAGE_TOKENS = 50;

/**
 * A model that asks for `page: 3` and silently gets the first page takes it for the third. So the reply opens by
 * saying what was ignored, within the same budget.
 */
export async function withIgnoredArguments(
  { ignored, known }: { ignored: string[]; known: string[] },
  options: BudgetOptions,
  read: (maxTokens: number | undefined) => Promise<ExpandResult>,
): Promise<ExpandResult> {
  if (ignored.length === 0) return read(options.maxTokens);
  const budget = await resolveBudget(options);
  // A name is data, and must not close the note or start a line.
  const names = ignored.slice(0, MOST_NAMED).map((name) => name.slice(0, LONGEST_NAME).replace(/[^\w.-]/g, "?"));
  const more = ignored.length > MOST_NAMED ? ` and ${ignored.length - MOST_NAMED} more` : "";
  const message = `Ignored unknown argument${ignored.length > 1 ? "s" : ""}: ${names.join(", ")}${more}. Known: ${known.join(", ")}.`;
  const note = `[${message}]\n`;
  const room = budget.limit - budget.count(note) - 2;
  const hasRoom = room >= LEAST_PAGE_TOKENS;
  const result = await read(hasRoom ? Math.floor((room * budget.maxTokens) / budget.limit) : options.maxTokens);
  const noted = note + result.text;
  const text = budget.count(noted) <= budget.limit ? noted : result.text;
  const warnings = [...result.warnings, { code: "argument_ignored" as const, message }];
  return { ...result, text, tokens: budget.count(text), warnings };
}
