import type { Agent, QueryOptions, Warning } from "@pystreammcp/core";
import { narrowSearch, retrieve } from "@pystreammcp/core/internal/adapters";
import { BaseRetriever, extractText, type MetadataFilters, type NodeWithScore, type QueryBundle } from "llamaindex";
import { fromMetadataFilters } from "./filters.ts";
import { toNode } from "./nodes.ts";
import { type SearchInput, searchOf } from "./search.ts";

export interface PyStreamMCPRetrieverOptions extends Omit<QueryOptions, "metadata" | "history">, SearchInput {
  agent: Agent;
  /** Hears why a result is less than it could have been, as when one source of several failed. */
  onWarning?: (warning: Warning) => void;
}

/** One call's options. They narrow the retriever's `sources` and filters, add to its `history` and replace its `rewrite`. */
export interface PyStreamMCPRetrieveParams extends QueryBundle, SearchInput {
  /** `filters`, as LlamaIndex's `RetrieveParams` names them. */
  preFilters?: MetadataFilters;
}

/** Retrieves from an agent's sources: a node of cited passages for each document, all within one token budget. */
export class PyStreamMCPRetriever extends BaseRetriever {
  readonly #options: PyStreamMCPRetrieverOptions;

  constructor(options: PyStreamMCPRetrieverOptions) {
    super();
    this.#options = options;
  }

  override retrieve(params: string | PyStreamMCPRetrieveParams): Promise<NodeWithScore[]> {
    return super.retrieve(params);
  }

  async _retrieve(params: PyStreamMCPRetrieveParams): Promise<NodeWithScore[]> {
    const { agent, onWarning, filters, history, ...options } = this.#options;
    const question = extractText(params.query);
    const own = await searchOf({ ...options, filters, history }, question);
    const call = narrowSearch(await searchOf(params, question), { filter: fromMetadataFilters(params.preFilters) });
    const search = narrowSearch(own, call);
    const { documents, warnings, confidence } = await retrieve(agent, question, { ...options, ...search });
    for (const warning of warnings) onWarning?.(warning);
    return documents.map((document) => ({ node: toNode(document, confidence), score: document.score }));
  }
}
