import { PyStreamMCPError, requireInteger, requireText } from "../errors.ts";
import type { ModelOptions } from "../ranking/models.ts";
import { loadOriginal } from "../store/originals.ts";
import type { Store } from "../store/store.ts";
import { type BudgetOptions, resolveBudget } from "../tokens/budget.ts";
import type { Warning } from "../warnings.ts";
import { fitText } from "./fit-text.ts";
import { type CallOptions, optionalQuery } from "./optimize.ts";
import { readPage } from "./page.ts";
import { type PartOptions, partOf, type SyntaxOptions } from "./parts/part.ts";
import { handleNote } from "./render/markers.ts";
import { splitsSurrogatePair } from "./text/characters.ts";

export interface ExpandOptions extends CallOptions, PartOptions, Pick<BudgetOptions, "maxTokens" | "tokenizer"> {
  /** Returns the parts of the original that answer this, instead of a page. */
  query?: string;
  /** Where to start, as a marker or the last line of a page gives it. Default 0. */
  offset?: number;
}

export interface ExpandResult {
  /** What the model reads: a verbatim page and, if more follows, a last line that says where. */
  text: string;
  tokens: number;
  handle: string;
  offset: number;
  /** Where the next page starts. Absent on the last page, and for a query. */
  nextOffset?: number;
  /** The length of the original, in the units of `offset`. */
  totalLength: number;
  warnings: Warning[];
}

export async function expand(
  store: Store,
  handle: string,
  options: ExpandOptions & BudgetOptions & ModelOptions & SyntaxOptions,
  loaded?: string,
): Promise<ExpandResult> {
  const asked = requireInteger("offset", options.offset ?? 0, 0);
  const query = optionalQuery(options.query);
  const part = partOf({ ...options, query });
  const original = loaded ?? (await loadOriginal(store, options.scope, requireText("handle", handle)));
  if (asked > original.length) {
    throw new PyStreamMCPError(
      "invalid_argument",
      `offset ${asked} is past the end of "${handle}", which is ${original.length}.`,
    );
  }
  const budget = await resolveBudget(options);
  options.signal?.throwIfAborted();

  const offset = splitsSurrogatePair(original, asked) ? asked - 1 : asked;
  const common = { handle, offset, totalLength: original.length };
  if (part) {
    const { readPart } = await import("./parts/read-part.ts");
    const { text, tokens } = await readPart(original, part, { budget, syntax: options.syntax, offsets: true });
    return { ...common, text, tokens, warnings: [] };
  }
  const page = readPage(original, handle, offset, budget);
  if (query === undefined || page.nextOffset === undefined) return { ...common, ...page, warnings: [] };
  const { text, optimizedTokens, warnings } = await fitText(original, {
    query,
    strategy: "quality_first",
    budget,
    // No saving is reported for an expansion, so the original need not be counted again.
    baselineTokens: Number.POSITIVE_INFINITY,
    offsets: true,
    note: handleNote(handle),
    from: offset,
    models: { ...options, store },
  });
  return { ...common, text, tokens: optimizedTokens, warnings };
}
