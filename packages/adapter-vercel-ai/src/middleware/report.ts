import type { FittedDocument, QueryResult } from "@pystreammcp/core";
import { citedContexts, citedPassage } from "@pystreammcp/core/internal/adapters";
import type { StreamPart } from "../sdk-types.ts";

type SourcePart = Extract<StreamPart, { type: "source" }>;

export interface Report {
  sources: SourcePart[];
  warnings: { type: "other"; message: string }[];
  metadata?: { pystreammcp: Pick<QueryResult, "confidence" | "searchedFor"> };
}

/** What a call's result says of the context that was retrieved for it. */
export function report(result: QueryResult | undefined): Report {
  // Small talk is not searched for, so nothing is missing from it.
  if (!result?.searchedFor) return { sources: [], warnings: [] };
  const { documents, warnings, confidence, searchedFor } = result;
  return {
    sources: documents.map((document) => sourcePart(document, confidence)),
    // The SDK logs every warning, and `no_good_match` says the same.
    warnings: warnings
      .filter(({ code }) => code !== "no_match")
      .map(({ code, message }) => ({ type: "other" as const, message: `PyStreamMCP ${code}: ${message}` })),
    metadata: { pystreammcp: { confidence, searchedFor } },
  };
}

function sourcePart(document: FittedDocument, confidence: number): SourcePart {
  const { source, index, location, score, handle } = document;
  const passages = citedContexts(document).map(citedPassage);
  return {
    type: "source",
    sourceType: "document",
    id: `${source}:${index}`,
    mediaType: "text/plain",
    title: location,
    filename: location.split(/[\\/]/).findLast(Boolean),
    providerMetadata: { pystreammcp: { source, score, confidence, passages, ...(handle && { handle }) } },
  };
}
