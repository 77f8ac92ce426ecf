import type { SourceDocument } from "../discovery/source.ts";
import { wholeText } from "../optimize/fit-text.ts";
import { Citer } from "../optimize/render/citations.ts";
import { savings } from "../optimize/result.ts";
import { lineNumbering } from "../optimize/text/lines.ts";
import { describe, type FittedDocuments, type FoundDocument } from "./documents.ts";
import { type FitDocumentsOptions, fitDocuments } from "./fit-documents.ts";

/** Fits another retriever's results. They were chosen for the question, so they count even without its words. */
export async function optimizeDocuments(
  documents: readonly SourceDocument[],
  options: Omit<FitDocumentsOptions, "notes">,
): Promise<FittedDocuments> {
  const { budget } = options;
  const found = documents.map((document, rank) => ({ source: `document ${rank + 1}`, document, rank, wanted: true }));
  const text = documents.map((document) => document.text).join("\n\n");
  const baselineTokens = budget.count(text);
  if (baselineTokens > budget.limit) {
    const { confidence, notes, share, ...fitted } = await fitDocuments(found, { ...options, notes: [], chosen: true });
    return { ...fitted, ...savings(baselineTokens, fitted.optimizedTokens) };
  }
  const whole = found.map(wholeDocument);
  const passages = whole.flatMap(({ contexts }) => contexts);
  return { text, ...savings(baselineTokens, baselineTokens), passages, documents: whole, techniques: [], warnings: [] };
}

function wholeDocument(found: FoundDocument) {
  const { text, location = found.source, metadata } = found.document;
  const { passages } = wholeText(text, 0);
  const citer = new Citer(found.document, location, lineNumbering(text));
  const contexts = passages.map((passage) => {
    return { source: found.source, ...citer.cite(passage), location, ...passage, ...(metadata && { metadata }) };
  });
  return describe(found, text, contexts);
}
