import { sampleMarker } from "../optimize/fit-text.ts";
import type { Unit } from "../optimize/outline/unit.ts";
import { pack, type Selection } from "../optimize/pack.ts";
import type { Candidate } from "../optimize/rank.ts";
import { Citer } from "../optimize/render/citations.ts";
import { passagesOf } from "../optimize/render/passages.ts";
import { render } from "../optimize/render/render.ts";
import { saveOriginal } from "../store/originals.ts";
import type { Store } from "../store/store.ts";
import { type Budget, budgetTooSmall } from "../tokens/budget.ts";
import type { Encoding } from "../tokens/tokenizer.ts";
import type { Warning } from "../warnings.ts";
import { bestScore, type Context } from "./documents.ts";
import type { PreparedDocument } from "./hits.ts";

interface PackOptions {
  budget: Budget;
  /** How much of the budget to use. More is taken only if nothing would fit. */
  share: number;
  notes: string[];
  /** Whether the notes alone are an answer, should no passage fit beside them. */
  isDoubtful: boolean;
  store: Store | undefined;
  scope: string | undefined;
  signal: AbortSignal | undefined;
}

interface Entry extends PreparedDocument {
  citer: Citer;
  storable: boolean;
}

export const NO_MATCH = "No passage matches the question.";
/** These last as long as their prepared texts do. */
const UNIT_TOKENS: Record<Encoding, WeakMap<Unit, number>> = { o200k_base: new WeakMap(), cl100k_base: new WeakMap() };

/** Writes the best candidates that fit under their documents' citations, and stores the documents that were cut. */
export async function packDocuments(
  documents: PreparedDocument[],
  { candidates, matched }: { candidates: Candidate[]; matched: boolean },
  { budget, share, notes, isDoubtful, store, scope, signal }: PackOptions,
) {
  const entries = documents.map(({ found, prepared }): Entry => {
    const { document, source } = found;
    const citer = new Citer(document, document.location ?? source, prepared.outline.lineAt);
    return { found, prepared, citer, storable: store !== undefined && document.storable !== false };
  });
  const packInto = (limit: number) =>
    pack({
      outlines: entries.map(({ prepared }) => prepared.outline),
      candidates,
      budget: { ...budget, limit },
      unitTokens: budget.encoding && UNIT_TOKENS[budget.encoding],
      answering: matched,
      marker: sampleMarker(store !== undefined, true),
      header: (at) => entries[at]?.citer.header([], store && entries[at].prepared.hash) ?? "",
      compose(selections) {
        const sent = entries
          .flatMap((entry, at) => (selections[at]?.size ? [{ ...entry, entry, ...write(entry, selections[at]) }] : []))
          .sort((a, b) => bestScore(b.contexts) - bestScore(a.contexts));
        const blocks = candidates.length > 0 ? sent.map(({ text }) => text) : [NO_MATCH];
        return { text: [...blocks, ...(notes.length > 0 ? [notes.join("\n")] : [])].join("\n\n"), sent };
      },
    });
  const packAll = () => {
    const limit = Math.round(budget.limit * share - 0.01);
    const packed = share < 1 && budget.count(notes.join("\n")) < limit ? packInto(limit) : undefined;
    return packed?.sent.length ? packed : packInto(budget.limit);
  };

  // Only what is cited is stored. A document that cannot be is packed again without a handle.
  let packed = packAll();
  const failures: Warning[] = [];
  const saved = new Set<Entry>();
  const nextUnsaved = () => packed.sent.find(({ entry, handle }) => handle && !saved.has(entry))?.entry;
  for (let entry = nextUnsaved(); store && entry; entry = nextUnsaved()) {
    const failure = await saveOriginal(store, scope, entry.prepared.hash, entry.prepared.outline.text);
    signal?.throwIfAborted();
    saved.add(entry);
    if (!failure) continue;
    failures.push({ ...failure, source: entry.found.source });
    entry.storable = false;
    packed = packAll();
  }

  const [best] = candidates;
  if (best && packed.sent.length === 0 && !isDoubtful) {
    const entry = entries[best.text];
    throw budgetTooSmall(budget, entry ? budget.count(write(entry, new Map([[best.unit, 1]])).text) : budget.limit + 1);
  }
  return { ...packed, failures };
}

function write({ found, prepared: { outline, hash }, citer, storable }: Entry, chosen: Selection) {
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
