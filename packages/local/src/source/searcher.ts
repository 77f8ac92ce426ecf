import type { Embedder, Warning } from "@pystreammcp/core";
import { messageOf } from "@pystreammcp/core/internal";
import {
  embedQuestion,
  inOneText,
  isModelFailure,
  type PassageContext,
  type RetrievedDocument,
  searchPassages,
} from "@pystreammcp/core/internal/retrieval";
import { ModelVectors } from "../embedding/model-vectors.ts";
import { isMissing, reasonOf } from "../paths/file-errors.ts";
import { locationOf } from "../paths/location.ts";
import { TaskQueue } from "../scheduling/task-queue.ts";
import type { Corpus } from "../search-index/corpus.ts";
import type { SkippedPath } from "../walk/walk.ts";
import { Collection, type CollectionSettings, type Lookup } from "./collection.ts";
import type { RefreshResult } from "./types.ts";
import { capWarnings, skipWarnings } from "./warnings.ts";

export interface SearcherSettings extends CollectionSettings {
  embedder: Embedder | undefined;
  waitForVectors: boolean;
}

/** Characters that one search returns besides its best document. All of them are scanned for passages. */
const MOST_FURTHER_TEXT = 16 * 1024 * 1024;
/** A caller that does not wait for vectors still waits this long, which is enough for an edit. */
const BRIEF_WAIT_MS = 1000;

/** Searches a collection by words and meaning. Models run outside the collection's queue, so they hold up no one. */
export class Searcher {
  readonly collection: Collection;
  readonly #settings: SearcherSettings;
  readonly #models = new Map<string, ModelVectors>();
  /** So that two calls do not embed the same passages. */
  readonly #embedding = new TaskQueue();
  /** The searches that wait for vectors. */
  readonly #waiting = new Set<() => void>();
  #backgroundFailure: { cause: unknown } | undefined;
  #background: AbortController | undefined;

  constructor(settings: SearcherSettings) {
    this.#settings = settings;
    this.collection = new Collection(settings);
  }

  async refresh(signal: AbortSignal, given: Embedder | undefined): Promise<RefreshResult> {
    const { corpus, ...result } = await this.collection.refresh(signal);
    const embedder = this.#settings.embedder ?? given;
    const vectors = embedder && {
      passages: corpus.layout.size,
      embedded: await this.#complete(corpus, embedder, signal),
    };
    return { files: corpus.files.length, ...vectors, ...result };
  }

  async search(question: string, limit: number, signal: AbortSignal, context: Partial<PassageContext> = {}) {
    const { passages: request, filter } = context;
    // A source that wraps this one may have changed the question.
    const asked = request && inOneText(request.asked) === question ? request.asked : { text: question };
    const lookup = await this.collection.lookUp(asked, filter, signal);
    const { corpus, warnings, skipped } = lookup;
    const embedder = this.#settings.embedder ?? request?.embedder;
    const meaning =
      embedder &&
      (await this.#meaning(lookup, embedder, signal, request?.madeProgress).catch((cause: unknown) => {
        if (!request?.semanticFallback || !isModelFailure(cause)) throw cause;
        warnings.push({ code: "model_failed", message: `Ranked by words alone. ${messageOf(cause)}`, cause });
        return undefined;
      }));
    const shapes = corpus.files.map(({ shape }) => shape);
    const ranked = searchPassages({
      ...lookup,
      shapes,
      layout: corpus.layout,
      meaning,
      limit,
      depth: request?.depth ?? 1,
    });

    const { cwd } = this.#settings;
    const documents: RetrievedDocument[] = [];
    const leftOut: SkippedPath[] = [];
    let room = MOST_FURTHER_TEXT;
    for (const { document, retrieved } of ranked) {
      const file = corpus.files[document];
      if (!file) continue;
      const { path, fields } = file;
      if (documents.length > 0 && retrieved.length > room) {
        leftOut.push({ path, reason: "it matches, but is too large beside better matches; search it on its own" });
        continue;
      }
      if (documents.length > 0) room -= retrieved.length;
      try {
        const { extracted, isAsIndexed } = await this.collection.text(file, signal);
        const metadata = request && Object.keys(fields).length > 0 && { metadata: structuredClone(fields) };
        documents.push({
          ...extracted,
          location: locationOf(path, cwd),
          ...metadata,
          ...(request && isAsIndexed && { retrieved }),
        });
      } catch (error) {
        signal.throwIfAborted();
        if (!isMissing(error)) leftOut.push({ path, reason: reasonOf(error) });
      }
    }
    const skips = capWarnings([...skipWarnings(leftOut, cwd), ...skipWarnings(skipped, cwd)]);
    return { documents, warnings: [...warnings, ...skips] satisfies Warning[] };
  }

  async close(): Promise<void> {
    this.#background?.abort();
    // An aborted run saves what it has first.
    await this.#embedding.run(() => this.#models.clear());
    await this.collection.close();
  }

  async #meaning(
    { asked, corpus, whole, warnings }: Lookup,
    embedder: Embedder,
    signal: AbortSignal,
    madeProgress?: () => void,
  ) {
    if (!corpus.files.some(({ readable }) => readable)) return undefined;
    const question = await embedQuestion(embedder, inOneText(asked), signal);
    if (!question) return undefined;
    const model = this.#vectorsBy(embedder);
    model.expect(question.length);
    const { vectors, missing } = await model.of(corpus, signal);
    if (missing.length === 0) return { question, vectors };

    const listener = () => madeProgress?.();
    this.#waiting.add(listener);
    try {
      if (this.#settings.waitForVectors) await this.#complete(corpus, embedder, signal);
      else await this.#completeInBackground(whole, embedder);
    } finally {
      this.#waiting.delete(listener);
    }
    model.expect(question.length);
    const now = await model.of(corpus, signal);
    if (now.missing.length === 0 || this.#settings.waitForVectors) return { question, vectors: now.vectors };
    const message = `Searched by words alone: ${now.missing.length} of ${corpus.files.length} files are still being embedded.`;
    warnings.push({ code: "search_incomplete", message });
    return undefined;
  }

  #vectorsBy(embedder: Embedder): ModelVectors {
    // A file counts as embedded with the passages left out that the model was not to read.
    const id = embedder.multilingual ? `${embedder.id}\0multilingual` : embedder.id;
    const model = this.#models.get(id) ?? new ModelVectors(id, this.collection.vectors);
    this.#models.set(id, model);
    return model;
  }

  #complete(corpus: Corpus, embedder: Embedder, signal: AbortSignal): Promise<number> {
    return this.#embedding.run(async () => {
      const model = this.#vectorsBy(embedder);
      const embedded = await model.complete(corpus, embedder, signal, (progress) => {
        for (const tell of this.#waiting) tell();
        this.#settings.onProgress(progress);
      });
      model.keepOnly(this.collection.corpus ?? corpus);
      return embedded;
    }, signal);
  }

  /** Only the call that starts the work waits a little. If the work fails later, the next call hears of it, and the one after tries again. */
  async #completeInBackground(corpus: Corpus, embedder: Embedder): Promise<void> {
    if (this.#background) return;
    const failure = this.#backgroundFailure;
    this.#backgroundFailure = undefined;
    if (failure) throw failure.cause;
    const stop = new AbortController();
    const done = this.#complete(corpus, embedder, stop.signal).finally(() => {
      this.#background = undefined;
    });
    this.#background = stop;
    let timer: NodeJS.Timeout | undefined;
    const patience = new Promise((resolve) => {
      timer = setTimeout(resolve, BRIEF_WAIT_MS);
    });
    await Promise.race([done, patience]).finally(() => clearTimeout(timer));
    done.catch((cause: unknown) => {
      if (!stop.signal.aborted) this.#backgroundFailure = { cause };
    });
  }
}
