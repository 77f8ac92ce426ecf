import { type Filter, FilterRefused, isPlainCondition, matchesFilter, requireApplicable } from "../discovery/filter.ts";
import type { SearchContext, SourceDocument } from "../discovery/source.ts";

/** Who was given the filter: the retriever's vector store, the application's own hook, or nobody. */
export type FilteredBy = "store" | "hook" | "nobody";

const FIELD_NAME = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ .:/-]*$/u;

/** Some vector stores write a field's name into their SQL unescaped. */
export function requireFieldNames(source: string, filter: Filter): void {
  const odd = Object.keys(filter).find((field) => !FIELD_NAME.test(field));
  if (odd !== undefined) throw new FilterRefused(source, `${JSON.stringify(odd)} is not the name of a field`);
}

/** An empty list allows no value. Stores take it for a syntax error or for no condition, so they are not asked. */
export function allowsNothing(filter: Filter | undefined): boolean {
  return Object.values(filter ?? {}).some((condition) => Array.isArray(condition) && condition.length === 0);
}

/** What may be passed on of a retriever's answer. Stores drop conditions that they do not know, so none is trusted. */
export function passingDocuments(
  source: string,
  documents: SourceDocument[],
  by: FilteredBy,
  { filter, warn }: SearchContext,
): SourceDocument[] {
  if (!filter) return documents;
  if (by === "nobody") {
    const fields = new Set(documents.flatMap(({ metadata }) => Object.keys(metadata ?? {})));
    requireApplicable(source, filter, documents.length > 0 ? fields : undefined);
    const passing = documents.filter(({ metadata }) => matchesFilter(metadata, filter));
    const message = `The filter was applied to the best ${documents.length} documents of "${source}", so others may match too.`;
    if (passing.length < documents.length) warn({ code: "search_incomplete", message });
    return passing;
  }
  for (const [field, condition] of Object.entries(filter)) {
    // A hook may turn a field into something that documents do not carry, such as a namespace.
    const judged = documents.filter(({ metadata = {} }) => by === "store" || Object.hasOwn(metadata, field));
    if (!isPlainCondition(condition) || judged.every(({ metadata }) => matchesFilter(metadata, { [field]: condition })))
      continue;
    const remedy = by === "store" ? ". Give retrieverSource a withFilter that applies it" : "";
    throw new FilterRefused(source, `it returned a document whose "${field}" does not pass${remedy}`);
  }
  return documents;
}
