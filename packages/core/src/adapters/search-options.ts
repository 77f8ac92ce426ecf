import { stringify } from "safe-stable-stringify";
import * as z from "zod";
import type { QueryOptions } from "../agent/types.ts";
import type { Rewrite } from "../conversation/turns.ts";
import { checkedFilter, type Filter } from "../discovery/filter.ts";
import { PyStreamMCPError } from "../errors.ts";
import { selectionWithin } from "../operations/query-selection.ts";

/** What a retriever takes both when it is made and for each call. */
export type SearchOptions = Pick<QueryOptions, "sources" | "filter" | "history" | "rewrite">;

const schema = z.strictObject({
  sources: z.array(z.string()).optional(),
  // Not copied: `checkedFilter` must see the object as it was given.
  filter: z.custom<Filter>().optional(),
  history: z.array(z.union([z.string(), z.object({ role: z.string(), content: z.string() })])).optional(),
  rewrite: z.custom<Rewrite>((value) => typeof value === "function", "expected a function").optional(),
});

/** Reads what a framework hands over untyped. A misspelt `filter` must not search everything, so no other key passes. */
export function parseSearch(where: string, given: unknown): SearchOptions {
  const parsed = schema.safeParse(given ?? {});
  if (parsed.success) return { ...parsed.data, filter: checkedFilter(parsed.data.filter) };
  const issues = parsed.error.issues.map(({ path, message }) => [where, ...path].join(".").concat(": ", message));
  throw new PyStreamMCPError("invalid_argument", issues.join("; "));
}

/** A call's options within a retriever's own. The call can narrow `sources` and `filter`, and never widen them. */
export function narrowSearch(own: SearchOptions, call: SearchOptions): SearchOptions {
  const selection = selectionWithin(own, { ...call, filter: checkedFilter(call.filter) });
  return { ...selection, rewrite: call.rewrite ?? own.rewrite };
}

/** Options as part of a cache key. Nothing comes back if JSON would lose some of the filter, such as a pattern. */
export function searchKey({ rewrite, ...options }: QueryOptions): string | undefined {
  if (options.filter && !z.json().safeParse(options.filter).success) return undefined;
  return stringify({ ...options, rewrite: rewrite?.toString() });
}
