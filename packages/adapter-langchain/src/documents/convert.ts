import { Document, type DocumentInterface } from "@langchain/core/documents";
import type { ContentBlock } from "@langchain/core/messages";
import type { Context, FittedDocument, SourceDocument, Warning } from "@pystreammcp/core";
import { isRecord } from "@pystreammcp/core/internal";
import {
  type CitedPassage,
  chunkPlace,
  citedContexts,
  citedPassage,
  spanOf,
} from "@pystreammcp/core/internal/adapters";

/** LangChain's citation, as the `annotations` of a text block take it, with its place in the file. */
type Citation = ContentBlock.Citation & Omit<CitedPassage, "quote">;

/** What a fitted document's metadata gains. */
export interface PyStreamMCPMetadata extends Record<string, unknown> {
  /** Where the cited passages are, as LangChain's loaders and splitters write it: their first page, or their lines. */
  loc: { pageNumber?: number; lines?: { from: number; to: number } };
  pystreammcp: {
    /** The name of the registered source, or the document's place in the list that was compressed. */
    source: string;
    /** Where each kept passage is, as `path:first-last` or `path p.N`. */
    locations: string[];
    /** The passages that answer, each with its quote. */
    citations: Citation[];
    /** That of its best passage, from 0 to 1. */
    score: number;
    /** How likely it is that the documents together hold an answer, from 0 to 1. The compressor gives none. */
    confidence?: number;
    /** Expands to the whole document. Absent if nothing was cut. */
    handle?: string;
    /** What the answer as a whole lacks, such as a source that failed. */
    warnings: Pick<Warning, "code" | "message">[];
  };
}

export function toSourceDocument({ pageContent: text, metadata, id }: DocumentInterface): SourceDocument {
  const location = typeof metadata?.source === "string" ? metadata.source : id;
  // LangChain's loaders record a chunk's page, and its splitters the line at which it starts.
  const place = chunkPlace(text, { page: metadata?.loc?.pageNumber, line: metadata?.loc?.lines?.from });
  return { text, location, metadata: metadata ?? undefined, ...place };
}

export function toDocument(
  fitted: FittedDocument,
  { warnings, confidence }: { warnings: Warning[]; confidence?: number },
  id?: string,
): Document<PyStreamMCPMetadata> {
  const { text, source, location, contexts, score, handle, metadata } = fitted;
  const cited = citedContexts(fitted);
  const lines = spanOf(cited.map(({ lines }) => lines));
  const pages = spanOf(cited.map(({ pages }) => pages));
  const own = metadata?.loc;
  const loc = { ...(isRecord(own) && own), ...(lines && { lines }), ...(pages && { pageNumber: pages.from }) };
  const pystreammcp = {
    source,
    locations: contexts.map((context) => context.location),
    citations: cited.map(toCitation),
    score,
    ...(confidence !== undefined && { confidence }),
    ...(handle && { handle }),
    // A cause may not survive a checkpoint's serializer.
    warnings: warnings.map(({ code, message }) => ({ code, message })),
  };
  return new Document({ id, pageContent: text, metadata: { source: location, ...metadata, loc, pystreammcp } });
}

function toCitation(context: Context): Citation {
  const { source, document } = context;
  const { quote, ...place } = citedPassage(context);
  const url = /^https?:\/\//.test(document) && { url: document };
  return { type: "citation", source, title: document, ...url, citedText: quote, ...place };
}
