import type { Agent, OptimizeOptions, Warning } from "@pystreammcp/core";
import {
  type BaseNodePostprocessor,
  extractText,
  ImageNode,
  type MessageContent,
  type NodeWithScore,
} from "llamaindex";
import { toSourceDocument } from "./chunks.ts";
import { copyOf, fittedCopy } from "./nodes.ts";

export interface PyStreamMCPPostprocessorOptions
  extends Pick<OptimizeOptions, "maxTokens" | "strategy" | "scope" | "signal"> {
  agent: Agent;
  /** Hears why a result is less than it could have been, as when an original could not be stored. */
  onWarning?: (warning: Warning) => void;
}

/** Fits any retriever's nodes, with the metadata that they print, to one token budget. Put it last. */
export class PyStreamMCPPostprocessor implements BaseNodePostprocessor {
  readonly #options: PyStreamMCPPostprocessorOptions;

  constructor(options: PyStreamMCPPostprocessorOptions) {
    this.#options = options;
  }

  async postprocessNodes(nodes: NodeWithScore[], query?: MessageContent): Promise<NodeWithScore[]> {
    const { agent, onWarning, ...options } = this.#options;
    const given = nodes.map(({ node }) => toSourceDocument(node));
    const question = query && extractText(query);
    const { documents, warnings } = await agent.optimizeDocuments(given, { ...options, query: question });
    for (const warning of warnings) onWarning?.(warning);

    const fitted = documents.flatMap((document) => {
      const found = nodes[document.index];
      if (!found) return [];
      if (document.text === given[document.index]?.text) return [found];
      return [{ ...found, node: fittedCopy(found.node, document) }];
    });
    // An image stays even if the budget has no room for its caption.
    const kept = new Set(documents.map(({ index }) => index));
    const images = nodes
      .filter(({ node }, index) => node instanceof ImageNode && !kept.has(index))
      .map(({ node, ...rest }) => ({
        ...rest,
        node: copyOf(node, { text: "", excludedLlmMetadataKeys: Object.keys(node.metadata) }),
      }));
    return [...fitted, ...images];
  }
}
