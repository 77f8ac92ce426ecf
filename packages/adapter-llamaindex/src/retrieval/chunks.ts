import type { FittedDocument, SourceDocument } from "@pystreammcp/core";
import { isRecord } from "@pystreammcp/core/internal";
import { chunkPlace } from "@pystreammcp/core/internal/adapters";
import { type BaseNode, MetadataMode, TextNode } from "llamaindex";

const NAME_KEYS = ["file_path", "file_name", "url", "source", "title"];

/** Where a node stands in its document. It travels in the metadata, so that it outlasts a source's cache. */
export interface Chunk {
  documentId: string | undefined;
  startCharIdx: number | undefined;
  /** The length of the metadata that is printed above its text. */
  printed: number;
  /** Whether its page or its lines in the file are known. */
  placed: boolean;
}

/** A node as the model would read it. */
export function toSourceDocument(node: BaseNode): SourceDocument {
  const text = node.getContent(MetadataMode.LLM);
  const body = node.getContent(MetadataMode.NONE);
  const printed = text.endsWith(body) ? text.slice(0, text.length - body.length) : "";
  const { metadata, excludedLlmMetadataKeys } = node;
  // A node that we fitted has gaps, so its lines and characters no longer run with the file's.
  const isWhole = !("pystreammcp" in metadata);
  const place = chunkPlace(text, {
    page: metadata.page_number ?? metadata.page_label ?? metadata.loc?.pageNumber,
    line: isWhole && (metadata.start_line ?? metadata.loc?.lines?.from),
    printedLines: printed.split("\n").length - 1,
  });
  const placed = Object.keys(place).length > 0;
  const key = NAME_KEYS.find((key) => typeof metadata[key] === "string" && !excludedLlmMetadataKeys.includes(key));
  // Lines that are counted within the node must not read as the file's.
  const location = key && (placed ? metadata[key] : `excerpt of ${metadata[key]}`);
  const startCharIdx = isWhole ? startOf(node, body) : undefined;
  const chunk: Chunk = { documentId: node.sourceNode?.nodeId, startCharIdx, printed: printed.length, placed };
  return { text, location, ...place, metadata: { ...metadata, pystreammcp: { chunk } } };
}

/** Nothing comes back for a document that was never a node. */
export function chunkOf({ metadata }: FittedDocument): Chunk | undefined {
  const chunk = isRecord(metadata?.pystreammcp) ? metadata.pystreammcp.chunk : undefined;
  if (!isRecord(chunk) || typeof chunk.printed !== "number") return undefined;
  return {
    documentId: typeof chunk.documentId === "string" ? chunk.documentId : undefined,
    startCharIdx: typeof chunk.startCharIdx === "number" ? chunk.startCharIdx : undefined,
    printed: chunk.printed,
    placed: chunk.placed === true,
  };
}

function startOf(node: BaseNode, body: string): number | undefined {
  if (!(node instanceof TextNode)) return undefined;
  // `TextNode`'s constructor drops a start of 0.
  return node.startCharIdx ?? (node.endCharIdx === body.length ? 0 : undefined);
}
