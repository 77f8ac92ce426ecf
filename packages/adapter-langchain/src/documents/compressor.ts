import type { DocumentInterface } from "@langchain/core/documents";
import { BaseDocumentCompressor } from "@langchain/core/retrievers/document_compressors";
import { ensureConfig } from "@langchain/core/runnables";
import { type Agent, PyStreamMCPError, type QueryOptions } from "@pystreammcp/core";
import { callOptions, type ScopeOptions } from "../config.ts";
import { toDocument, toSourceDocument } from "./convert.ts";

export interface PyStreamMCPCompressorInput extends ScopeOptions, Pick<QueryOptions, "maxTokens" | "strategy"> {
  agent: Agent;
}

/** Fits another retriever's documents to one budget. If they all fit, they come back as they are. */
export class PyStreamMCPCompressor extends BaseDocumentCompressor {
  readonly agent: Agent;
  readonly #settings: Omit<PyStreamMCPCompressorInput, "agent">;

  constructor({ agent, ...settings }: PyStreamMCPCompressorInput) {
    super();
    this.agent = agent;
    this.#settings = settings;
  }

  async compressDocuments(documents: DocumentInterface[], query: string): Promise<DocumentInterface[]> {
    // A compressor is given no config, but inside a graph or a lambda it inherits the run's.
    const options = { ...this.#settings, ...callOptions(ensureConfig(), this.#settings.scope), query };
    const fitted = await this.agent.optimizeDocuments(documents.map(toSourceDocument), options);
    // An empty list has no room for a warning.
    const skipped = fitted.warnings.find(({ code }) => code === "document_skipped");
    if (skipped && fitted.documents.length === 0) throw new PyStreamMCPError("input_too_large", skipped.message);
    return fitted.documents.map((document) => {
      const original = documents[document.index];
      return original?.pageContent === document.text
        ? original
        : toDocument(document, { warnings: fitted.warnings }, original?.id);
    });
  }
}
