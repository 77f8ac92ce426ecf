import type { Filter, SearchContext, Source } from "@pystreammcp/core";
import { FilterRefused } from "@pystreammcp/core/internal";
import { allowsNothing, type FilteredBy, passingDocuments } from "@pystreammcp/core/internal/adapters";
import { type BaseRetriever, VectorIndexRetriever } from "llamaindex";
import { toSourceDocument } from "./chunks.ts";
import { toMetadataFilters } from "./filters.ts";

type Retriever = Pick<BaseRetriever, "retrieve">;
type Search = { scope: string | undefined; limit: number };

export interface RetrieverSourceOptions extends Omit<Source, "search" | "appliesFilter"> {
  /**
   * Makes the retriever for a query that has a filter, where `MetadataFilters` on a vector index will not do. It stands
   * in for the source's own retriever, so it must repeat that one's conditions. Return nothing to refuse the filter.
   */
  withFilter?(filter: Filter, search: Search): Retriever | undefined | Promise<Retriever | undefined>;
}

/**
 * A LlamaIndex retriever as a source for a `SourceRegistry`. To filter by end user, give a function that makes the
 * retriever for each search. Its nodes count even if they share no word with the question, unless `semantic` is false.
 */
export function retrieverSource(
  retriever: Retriever | ((search: Search) => Retriever | Promise<Retriever>),
  { withFilter, ...options }: RetrieverSourceOptions,
): Source {
  const { name } = options;

  async function choose(limit: number, { filter, scope }: SearchContext): Promise<[Retriever, FilteredBy]> {
    if (filter && withFilter) {
      const made = await withFilter(filter, { scope, limit });
      if (!made) throw new FilterRefused(name, "its withFilter gave no retriever");
      return [made, "hook"];
    }
    const own = typeof retriever === "function" ? await retriever({ scope, limit }) : retriever;
    if (!filter || !(own instanceof VectorIndexRetriever)) return [own, "nobody"];
    // Other searches share the retriever itself.
    const copy: VectorIndexRetriever = Object.assign(Object.create(Object.getPrototypeOf(own)), own);
    copy.filters = toMetadataFilters(name, own.filters, filter);
    return [copy, "store"];
  }

  return {
    type: "retriever",
    semantic: true,
    ...options,
    appliesFilter: true,
    async search(query, limit, signal, context) {
      if (allowsNothing(context.filter)) return [];
      const [chosen, by] = await choose(limit, context);
      signal.throwIfAborted();
      const found = (await chosen.retrieve({ query })).map(({ node }) => toSourceDocument(node));
      const all = passingDocuments(name, found, by, context);
      const documents = all.filter(({ text }) => text !== "");
      const skipped = all.length - documents.length;
      if (skipped > 0)
        context.warn({ code: "document_skipped", message: `Skipped nodes that have no text: ${skipped}.` });
      return documents.slice(0, limit);
    },
  };
}
