import type { Context, FittedDocument } from "@pystreammcp/core";
import { citedContexts, citedPassage, spanOf } from "@pystreammcp/core/internal/adapters";
import { type BaseNode, jsonToNode, type Metadata, TextNode } from "llamaindex";
import { type Chunk, chunkOf } from "./chunks.ts";

export function toNode(document: FittedDocument, confidence: number): BaseNode {
  const chunk = chunkOf(document);
  const nodeId = chunk ? chunk.documentId : document.location;
  const relationships = nodeId === undefined ? {} : { SOURCE: { nodeId, metadata: {} } };
  return fittedCopy(new TextNode({ relationships }), document, confidence);
}

/**
 * A node that holds a fitted text. Synthesizers print a node's metadata above its text, where it would be outside the
 * budget, so all of it is kept for the application and hidden from the model.
 */
export function fittedCopy(node: BaseNode, document: FittedDocument, confidence?: number): BaseNode {
  const { text, source, location, handle, contexts } = document;
  const chunk = chunkOf(document);
  const passages = citedContexts(document).map((context) => passageOf(context, chunk));
  const lines = spanOf(passages.map(({ lines }) => lines));
  const pages = spanOf(passages.map(({ pages }) => pages));
  const characters = spanOf(passages.map(({ characters }) => characters));
  const metadata = {
    ...(!chunk && fileOf(document)),
    ...document.metadata,
    ...(lines && { start_line: lines.from, end_line: lines.to }),
    ...(pages && { page_number: pages.from }),
    pystreammcp: {
      source,
      location,
      citations: contexts.map((context) => context.location),
      passages,
      ...(confidence !== undefined && { confidence }),
      ...(handle && { handle }),
    },
  };
  const copy = copyOf(node, { text, metadata, excludedLlmMetadataKeys: Object.keys(metadata) });
  // Not through the constructor, which drops a start of 0.
  return Object.assign(copy, characters && { startCharIdx: characters.from, endCharIdx: characters.to });
}

/** The index keeps the nodes that it hands out, so they must not change. */
export function copyOf(node: BaseNode, fields: object): BaseNode {
  return jsonToNode({ ...node, ...fields }, node.type);
}

/** A passage of a chunk is placed in the chunk's document as far as the chunk is, and no further. */
function passageOf(context: Context, chunk: Chunk | undefined) {
  const { lines, ...passage } = citedPassage(context);
  const { startCharIdx, printed, placed } = chunk ?? { startCharIdx: 0, printed: 0, placed: true };
  // The metadata that a chunk prints is no part of its document.
  const quote = passage.quote.slice(Math.max(0, printed - context.offset));
  const from = startCharIdx === undefined ? undefined : startCharIdx + Math.max(0, context.offset - printed);
  if (quote === "") return { location: passage.location, quote: passage.quote };
  return {
    ...passage,
    quote,
    ...(placed && lines && { lines }),
    ...(from !== undefined && { characters: { from, to: from + quote.length } }),
  };
}

/** The keys that LlamaIndex's readers give. */
function fileOf({ source, location }: FittedDocument): Metadata {
  if (location === source) return {};
  if (/^https?:\/\//.test(location)) return { url: location };
  return { file_path: location, file_name: location.split(/[\\/]/).at(-1) };
}
