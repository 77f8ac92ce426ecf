import type { BaseRetrieverInterface } from "@langchain/core/retrievers";
import { ensureConfig } from "@langchain/core/runnables";
import { VectorStoreRetriever } from "@langchain/core/vectorstores";
import type { Filter, SearchContext, Source } from "@pystreammcp/core";
import { FilterRefused } from "@pystreammcp/core/internal";
import { allowsNothing, type FilteredBy, passingDocuments } from "@pystreammcp/core/internal/adapters";
import { SCOPE_KEY } from "../config.ts";
import { searchOfChild } from "../search.ts";
import { toSourceDocument } from "./convert.ts";
import { filtered } from "./vector-store.ts";

/** As a `Source`, but `semantic` is true by default: what a retriever chose counts even without the question's words. */
export interface RetrieverSourceOptions extends Omit<Source, "search" | "appliesFilter"> {
  /**
   * Makes the retriever for a query that has a filter, where the store's form of filter is not known. It stands in for
   * the source's own retriever, so it must repeat that one's conditions. Return nothing to refuse the filter.
   */
  withFilter?(
    filter: Filter,
    search: { scope: string | undefined; limit: number },
  ): BaseRetrieverInterface | undefined | Promise<BaseRetrieverInterface | undefined>;
}

/** A retriever, or any runnable from a question to documents, as a source for a `SourceRegistry`. */
export function retrieverSource(
  retriever: BaseRetrieverInterface,
  { withFilter, ...options }: RetrieverSourceOptions,
): Source {
  const { name } = options;

  async function choose(
    limit: number,
    { filter, scope }: SearchContext,
  ): Promise<[BaseRetrieverInterface | undefined, FilteredBy]> {
    if (!filter) return [retriever, "nobody"];
    if (withFilter) {
      const made = await withFilter(filter, { scope, limit });
      if (!made) throw new FilterRefused(name, "its withFilter gave no retriever");
      return [made, "hook"];
    }
    return retriever instanceof VectorStoreRetriever
      ? [filtered(name, retriever, filter), "store"]
      : [retriever, "nobody"];
  }

  return {
    type: "retriever",
    semantic: true,
    ...options,
    appliesFilter: true,
    async search(question, limit, signal, context) {
      const { scope, filter } = context;
      if (allowsNothing(filter)) return [];
      const [chosen, by] = await choose(limit, context);
      signal.throwIfAborted();
      const configurable = { ...ensureConfig().configurable, ...searchOfChild(filter), [SCOPE_KEY]: scope };
      const documents = (await chosen?.invoke(question, { signal, configurable })) ?? [];
      return passingDocuments(name, documents.map(toSourceDocument), by, context).slice(0, limit);
    },
  };
}
