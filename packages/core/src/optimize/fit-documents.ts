import type { SourceDocument } from "../discovery/source.ts";
import { PyStreamMCPError } from "../errors.ts";
import { requireWithinInputLimit } from "../limits.ts";
import type { ModelOptions } from "../ranking/models.ts";
import { rankWithModels } from "../semantic/rank-by-meaning.ts";
import { hashText, saveOriginal } from "../store/originals.ts";
import type { Store } from "../store/store.ts";
import { type Budget, budgetTooSmall } from "../tokens/budget.ts";
import type { Warning } from "../warnings.ts";
import { largestUnitTokens, mostCandidates, sampleMarker } from "./fit-text.ts";
import { outlineText } from "./outline/outline.ts";
import type { Outline } from "./outline/unit.ts";
import { pack, type Selection } from "./pack.ts";
import { Citer } from "./render/citations.ts";
import { type Passage, passagesOf } from "./render/passages.ts";
import { render } from "./render/render.ts";
import { type OptimizeResult, savings, type Technique, techniquesOf } from "./result.ts";
import type { Strategy } from "./strategy.ts";

/** A passage, and where it came from. */
export interface Context extends Passage {
  source: string;
  /** `path:line`, `path:first-last` or `path p.N`. */
  location: string;
  /** The document's own location, without lines or pages. */
  document: string;
  /** Where the passage is in the file: its pages if the file has pages, and otherwise its lines. Counted from 1. */
  lines?: { from: number; to: number };
  pages?: { from: number; to: number };
  /** Expands to the passage's whole document. Absent if all of it was sent. */
  handle?: string;
  metadata?: Record<string, unknown>;
}

export interface FoundDocument {
  source: string;
  document: SourceDocument;
  /** Its position in its source's answer. */
  rank: number;
  /** Whether it counts even if it shares no word with the question. */
  wanted: boolean;
}

/** What is sent of one document: its citation and its kept text. */
export interface FittedDocument {
  source: string;
  /** The document's position in what its source returned, or in the list that was given. */
  index: number;
  /** The document's own location, without lines. */
  location: string;
  text: string;
  /** That of its best passage, from 0 to 1. */
  score: number;
  contexts: Context[];
  /** Absent if all of it was sent. */
  handle?: string;
  metadata?: Record<string, unknown>;
}

export interface FitDocumentsOptions extends ModelOptions {
  query: string | undefined;
  strategy: Strategy;
  budget: Budget;
  store: Store | undefined;
  scope: string | undefined;
  signal: AbortSignal | undefined;
  /** Lines for the model after the passages, each dropped if it would take much of the budget. */
  notes: string[];
}

export interface FittedDocuments extends OptimizeResult {
  /** Best first. */
  passages: Context[];
  /** Best first. Their texts, joined by blank lines, are within the budget. */
  documents: FittedDocument[];
}

interface Entry {
  found: FoundDocument;
  outline: Outline;
  citer: Citer;
  hash: string;
  storable: boolean;
}

const NO_MATCH = "No passage matches the question.";
const NOTES_SHARE = 0.2;

/** Ranks the passages of many documents on one scale, and packs the best into one cited context. */
export async function fitDocuments(found: FoundDocument[], options: FitDocumentsOptions): Promise<FittedDocuments> {
  const { query, strategy, budget, store, scope, signal } = options;
  const warnings: Warning[] = [];
  const entries = await outlineAll(found, options, warnings);
  const ranking = await rankWithModels(
    entries.map(({ outline, found: { document, rank, wanted } }) => ({
      outline,
      label: [document.location, document.linkText].filter(Boolean).join(" "),
      prior: 0.75 + 0.25 / (1 + rank / 3),
      wanted,
    })),
    { query, strategy, limit: mostCandidates(budget) },
    options,
  );
  const { candidates, matched } = ranking;
  warnings.push(...ranking.warnings);

  const notes = options.notes.filter(
    (_, at, all) => budget.count(all.slice(0, at + 1).join("\n")) <= budget.limit * NOTES_SHARE,
  );
  const packAll = () =>
    pack({
      outlines: entries.map(({ outline }) => outline),
      candidates,
      budget,
      answering: matched,
      marker: sampleMarker(store !== undefined, true),
      header: (at) => entries[at]?.citer.header([], store && entries[at].hash) ?? "",
      compose(selections) {
        const sent = entries
          .flatMap((entry, at) => (selections[at]?.size ? [{ entry, ...write(entry, selections[at]) }] : []))
          .sort((a, b) => bestScore(b.contexts) - bestScore(a.contexts));
        const blocks = candidates.length > 0 ? sent.map(({ text }) => text) : [NO_MATCH];
        return { text: [...blocks, ...(notes.length > 0 ? [notes.join("\n")] : [])].join("\n\n"), sent };
      },
    });

  // Only what is cited is stored. A document that cannot be is packed again without a handle.
  let packed = packAll();
  const saved = new Set<Entry>();
  const nextUnsaved = () => packed.sent.find(({ entry, handle }) => handle && !saved.has(entry))?.entry;
  for (let entry = nextUnsaved(); store && entry; entry = nextUnsaved()) {
    const failure = await saveOriginal(store, scope, entry.hash, entry.outline.text);
    signal?.throwIfAborted();
    saved.add(entry);
    if (!failure) continue;
    warnings.push({ ...failure, source: entry.found.source });
    entry.storable = false;
    packed = packAll();
  }

  const { sent } = packed;
  const [best] = candidates;
  if (best && sent.length === 0) {
    const entry = entries[best.text];
    throw budgetTooSmall(budget, entry ? budget.count(write(entry, new Map([[best.unit, 1]])).text) : budget.limit + 1);
  }
  if (sent.length === 0) warnings.push({ code: "no_match", message: NO_MATCH });
  const baselineTokens = sent.reduce((sum, { entry }) => sum + budget.count(entry.outline.text), 0);
  const techniques = new Set<Technique>(sent.length > 0 ? [matched ? "relevance_ranking" : "shape_sampling"] : []);
  for (const { entry, selection, text } of sent)
    for (const used of techniquesOf(entry.outline, selection, text)) techniques.add(used);
  if (ranking.byMeaning) techniques.add("semantic_ranking");
  const handle = sent.find((document) => document.handle)?.handle;
  return {
    text: packed.text,
    ...savings(baselineTokens, packed.tokens),
    passages: sent.flatMap(({ contexts }) => contexts).sort((a, b) => b.score - a.score),
    documents: sent.map(({ entry, text, contexts, handle }) => describe(entry.found, text, contexts, handle)),
    techniques: [...techniques],
    warnings,
    ...(handle && { handle }),
  };
}

async function outlineAll(all: FoundDocument[], options: FitDocumentsOptions, warnings: Warning[]): Promise<Entry[]> {
  const entries = new Map<string, Entry>();
  for (const found of all) {
    const { document, source } = found;
    const name = document.location ?? source;
    try {
      requireWithinInputLimit("The text", document.text);
      // Copies of a document would spend the budget on saying the same thing twice.
      const hash = await hashText(document.text);
      if (entries.has(hash)) continue;
      const outline = outlineText(document.text, largestUnitTokens(options.budget, true));
      const citer = new Citer(document, name, outline.lineAt);
      const storable = options.store !== undefined && document.storable !== false;
      entries.set(hash, { found, outline, citer, hash, storable });
    } catch (error) {
      if (!PyStreamMCPError.isInstance(error)) throw error;
      warnings.push({ code: "document_skipped", source, message: `Skipped ${name}: ${error.message}` });
    }
    options.signal?.throwIfAborted();
  }
  return [...entries.values()];
}

function write({ found, outline, citer, hash, storable }: Entry, chosen: Selection) {
  const body = render(outline, chosen, { offsets: storable, locate: (offset) => citer.place(offset) });
  // Where markers and a handle would be as long as what they replace, the whole document goes.
  const isShort = outline.text.length <= body.length + hash.length * 2;
  const isWhole = isShort || chosen.size === outline.units.length;
  const selection: Selection = isWhole ? new Map(outline.units.map((unit) => [unit, chosen.get(unit) ?? 0])) : chosen;
  const handle = storable && !isWhole ? hash : undefined;
  const passages = passagesOf(outline, selection);
  const { metadata } = found.document;
  const contexts = passages.map(
    (passage): Context => ({
      source: found.source,
      ...citer.cite(passage),
      ...passage,
      ...(handle && { handle }),
      ...(metadata && { metadata }),
    }),
  );
  const kept = isShort ? outline.text : body;
  return { text: `${citer.header(passages, handle)}\n${kept.trimEnd()}`, contexts, handle, selection };
}

export function describe(
  { source, rank, document }: FoundDocument,
  text: string,
  contexts: Context[],
  handle?: string,
): FittedDocument {
  const { location = source, metadata } = document;
  return {
    source,
    index: rank,
    location,
    text,
    score: bestScore(contexts),
    contexts,
    ...(handle && { handle }),
    ...(metadata && { metadata }),
  };
}

function bestScore(contexts: Context[]): number {
  return contexts.reduce((best, { score }) => Math.max(best, score), 0);
}
