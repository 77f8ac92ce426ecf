import type { DocumentInterface } from "@langchain/core/documents";
import type { VectorStoreRetriever } from "@langchain/core/vectorstores";
import type { Filter } from "@pystreammcp/core";
import {
  FilterRefused,
  isPlainCondition,
  isRecord,
  matchesFilter,
  requireApplicable,
} from "@pystreammcp/core/internal";
import { requireFieldNames } from "@pystreammcp/core/internal/adapters";
import { pgvectorFilter } from "./pgvector-filter.ts";

const TAKE_A_FUNCTION = ["memory", "hnswlib"];

/**
 * A copy of a vector store's retriever for one search, since other searches share the retriever itself. Nothing comes
 * back if no document can pass both its own filter and the query's.
 */
export function filtered(
  source: string,
  retriever: VectorStoreRetriever,
  filter: Filter,
): VectorStoreRetriever | undefined {
  const both = storeFilter(source, retriever, filter);
  return both && Object.assign(Object.create(Object.getPrototypeOf(retriever)), retriever, { filter: both });
}

function storeFilter(source: string, retriever: VectorStoreRetriever, filter: Filter): object | undefined {
  const type = retriever.vectorStore._vectorstoreType();
  const own: unknown = retriever.filter ?? undefined;
  if (typeof own === "function" || (own === undefined && TAKE_A_FUNCTION.includes(type))) {
    requireApplicable(source, filter, undefined);
    // Some stores call the function with a query to add to. Given no document, this one fails the search.
    return (document: DocumentInterface) => {
      if (typeof document?.pageContent !== "string") throw unknownForm(source, type);
      return (own === undefined || Boolean(own(document))) && matchesFilter(document.metadata, filter);
    };
  }
  const conditions = own ?? {};
  if (!isRecord(conditions)) throw unknownForm(source, type);
  requireFieldNames(source, filter);
  if (type === "pgvector") return pgvectorFilter(source, conditions, filter);

  // Fields with one value each are the only form that stores share, and the answer shows whether it was applied.
  const all = [...Object.values(conditions), ...Object.values(filter)];
  if (all.some((value) => Array.isArray(value) || !isPlainCondition(value))) throw unknownForm(source, type);
  const agrees = ([field, value]: [string, unknown]) =>
    !Object.hasOwn(conditions, field) || matchesFilter(conditions, { [field]: value });
  return Object.entries(filter).every(agrees) ? { ...filter, ...conditions } : undefined;
}

function unknownForm(source: string, type: string): FilterRefused {
  return new FilterRefused(source, `its form for a "${type}" store is not known. Give retrieverSource a withFilter`);
}
