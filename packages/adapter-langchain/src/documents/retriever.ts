// Gives LangChain its AsyncLocalStorage, through which a run's config reaches the retrievers among the sources.
import "@langchain/core/context";
import {
  CallbackManager,
  type CallbackManagerForRetrieverRun,
  parseCallbackConfigArg,
} from "@langchain/core/callbacks/manager";
import type { Document } from "@langchain/core/documents";
import { BaseRetriever, type BaseRetrieverInput } from "@langchain/core/retrievers";
import { ensureConfig, type RunnableConfig } from "@langchain/core/runnables";
import { AsyncLocalStorageProviderSingleton } from "@langchain/core/singletons";
import type { Agent, QueryOptions } from "@pystreammcp/core";
import { narrowSearch, retrieve } from "@pystreammcp/core/internal/adapters";
import { callOptions, type ScopeOptions } from "../config.ts";
import { type SearchInput, searchOfInput, searchOfRun } from "../search.ts";
import { type PyStreamMCPMetadata, toDocument } from "./convert.ts";

type Settings = ScopeOptions & SearchInput & Pick<QueryOptions, "maxTokens" | "strategy" | "intent" | "timeoutMs">;

export interface PyStreamMCPRetrieverInput extends BaseRetrieverInput, Settings {
  agent: Agent;
}

/** Cited passages from an agent's sources, one document for each that is cited. Together they fit the budget. */
export class PyStreamMCPRetriever extends BaseRetriever<PyStreamMCPMetadata> {
  static override lc_name() {
    return "PyStreamMCPRetriever";
  }

  lc_namespace = ["pystreammcp", "retrievers"];
  readonly agent: Agent;
  readonly #settings: Settings;

  constructor(fields: PyStreamMCPRetrieverInput) {
    super(fields);
    const { agent, scope, maxTokens, strategy, intent, timeoutMs, sources, filter, history, rewrite } = fields;
    this.agent = agent;
    this.#settings = { scope, maxTokens, strategy, intent, timeoutMs, sources, filter, history, rewrite };
  }

  // The base class does not hand the config on, and with it would go the run's signal, scope and filter.
  override async invoke(query: string, options?: RunnableConfig): Promise<Document<PyStreamMCPMetadata>[]> {
    const config = ensureConfig(parseCallbackConfigArg(options));
    const { callbacks, tags, metadata, runId, runName } = config;
    const manager = CallbackManager.configure(callbacks, this.callbacks, tags, this.tags, metadata, this.metadata, {
      verbose: this.verbose,
    });
    const run = await manager?.handleRetrieverStart(
      this.toJSON(),
      query,
      runId,
      undefined,
      undefined,
      undefined,
      runName,
    );
    try {
      const documents = await this._getRelevantDocuments(query, run, config);
      await run?.handleRetrieverEnd(documents);
      return documents;
    } catch (error) {
      await run?.handleRetrieverError(error);
      throw error;
    }
  }

  override async _getRelevantDocuments(
    query: string,
    run?: CallbackManagerForRetrieverRun,
    config?: RunnableConfig,
  ): Promise<Document<PyStreamMCPMetadata>[]> {
    const { sources, filter, history, rewrite, scope, ...settings } = this.#settings;
    const search = narrowSearch(searchOfInput({ sources, filter, history, rewrite }), searchOfRun(config));
    const options = { ...settings, ...search, ...callOptions(config, scope) };
    const inherited = { ...config, callbacks: run?.getChild(), runId: undefined, runName: undefined };
    const result = await AsyncLocalStorageProviderSingleton.runWithConfig(inherited, () =>
      retrieve(this.agent, query, options),
    );
    return result.documents.map((document) => toDocument(document, result));
  }
}
