import { type BudgetOptions, resolveBudget, spendableTokens, surelyFits } from "@pystreammcp/core/internal";
import { counted, printExactly, printNote } from "../../support/output.ts";
import type { Input } from "./input.ts";

/** In both encodings. */
const LONGEST_TOKEN = 128;

/** Prints the input if it fits, and says whether it did. It opens no store, and counts only if the size leaves a doubt. */
export async function passWhole({ text, bytes }: Input, options: BudgetOptions): Promise<boolean> {
  const size = await sizeIfWithin(text, options);
  if (size === undefined) return false;
  await printExactly(bytes ?? text);
  printNote(size);
  return true;
}

/** The size of a text in words, or nothing if it is over the budget. */
export async function sizeIfWithin(text: string, options: BudgetOptions): Promise<string | undefined> {
  const limit = spendableTokens(options);
  if (surelyFits(text, options)) return `unchanged: within the budget of ${counted(limit, "token")}`;
  if (text.length > limit * LONGEST_TOKEN) return undefined;
  const tokens = (await resolveBudget(options)).count(text);
  return tokens <= limit ? counted(tokens, "token") : undefined;
}
