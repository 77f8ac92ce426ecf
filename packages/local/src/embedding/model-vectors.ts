import type { Embedder } from "@pystreammcp/core";
import { cutPassages, embed, type PackedVectors, textsForModel } from "@pystreammcp/core/internal/retrieval";
import type { Corpus, CorpusFile } from "../search-index/corpus.ts";
import type { FileVectors } from "../search-index/vector-table.ts";
import type { IndexProgress } from "../source/types.ts";
import { Draft, versionOf } from "./draft.ts";

/** The index, for work that must not hold it while a model runs. */
export interface VectorAccess {
  read(model: string, files: readonly CorpusFile[], signal: AbortSignal): Promise<(FileVectors | undefined)[]>;
  write(model: string, rows: [CorpusFile, FileVectors][], signal: AbortSignal): Promise<void>;
  /** Nothing if the file is no longer as it was indexed. */
  text(file: CorpusFile, signal: AbortSignal): Promise<string | undefined>;
}

const BATCH = 32;
const SAVE_EVERY_MS = 1000;
/** A file's vectors are written whole, so saving a long file every second would cost the square of its length. */
const MOST_SAVES_OF_A_FILE = 20;
/** How long an aborted run may go on in order to save what it has embedded. */
const GRACE_MS = 1000;

/** One model's vectors for a source's files: in memory for searching, and in the index for the next process. */
export class ModelVectors {
  readonly #model: string;
  readonly #access: VectorAccess;
  /** By real path. */
  #rows = new Map<string, FileVectors | undefined>();
  #dimensions: number | undefined;
  #ready: { corpus: Corpus; vectors: (PackedVectors | undefined)[] } | undefined;

  constructor(model: string, access: VectorAccess) {
    this.#model = model;
    this.#access = access;
  }

  /** Says how long the model's vectors are today. One that changed under its old id has made all others useless. */
  expect(dimensions: number): void {
    if (dimensions !== this.#dimensions) this.#ready = undefined;
    this.#dimensions = dimensions;
  }

  /** Each file's vectors, and the files that have yet to be embedded. */
  async of(corpus: Corpus, signal: AbortSignal) {
    if (this.#ready?.corpus === corpus) return { vectors: this.#ready.vectors, missing: [] };
    // Another process may have done the work.
    const unknown = corpus.files.filter((file) => file.readable && !this.#current(file));
    const stored = unknown.length > 0 ? await this.#access.read(this.#model, unknown, signal) : [];
    unknown.forEach((file, at) => {
      if (stored[at] && !this.#current(file)) this.#rows.set(file.realPath, stored[at]);
      this.#dimensions ??= stored[at]?.dimensions || undefined;
    });
    const vectors = corpus.files.map((file) => this.#current(file)?.packed);
    const missing = corpus.files.filter(({ readable }, at) => readable && !vectors[at]);
    if (missing.length === 0) this.#ready = { corpus, vectors };
    return { vectors, missing };
  }

  /** Embeds what `corpus` lacks, and returns how many passages that took. What is done before an abort is kept. */
  async complete(corpus: Corpus, embedder: Embedder, signal: AbortSignal, report: (progress: IndexProgress) => void) {
    let embedded = 0;
    for (let round = 0; round < 2; round++) {
      const { missing } = await this.of(corpus, signal);
      const before = this.#dimensions;
      embedded += await this.#embedAll(missing, embedder, signal, report, round === 0);
      if (before === undefined || before === this.#dimensions) break;
    }
    return embedded;
  }

  /** Frees what belongs to files that are gone. */
  keepOnly(corpus: Corpus): void {
    if (this.#rows.size > corpus.files.length)
      this.#rows = new Map(corpus.files.map(({ realPath }) => [realPath, this.#rows.get(realPath)]));
  }

  #suited({ realPath }: CorpusFile): FileVectors | undefined {
    const row = this.#rows.get(realPath);
    return row && [0, this.#dimensions ?? row.dimensions].includes(row.dimensions) ? row : undefined;
  }

  #current(file: CorpusFile): FileVectors | undefined {
    const row = this.#suited(file);
    return row && row.version === versionOf(file) ? row : undefined;
  }

  async #embedAll(
    files: CorpusFile[],
    embedder: Embedder,
    signal: AbortSignal,
    report: (progress: IndexProgress) => void,
    mayChangeLength: boolean,
  ): Promise<number> {
    if (files.length === 0) return 0;
    const total = files.reduce((sum, { shape }) => sum + shape.ends.length, 0);
    let [opened, embedded, saved, savedAt] = [0, 0, 0, performance.now()];
    let drafts: Draft[] = [];
    let waiting: { draft: Draft; key: string; text: string }[] = [];
    const save = async (saving: AbortSignal) => {
      const rows = drafts.map((draft): [CorpusFile, FileVectors] => [
        draft.file,
        draft.toVectors(this.#dimensions ?? 0),
      ]);
      for (const [file, row] of rows) this.#rows.set(file.realPath, row);
      await this.#access.write(this.#model, rows, saving);
      drafts = drafts.filter(({ unread }) => unread.size > 0);
      [saved, savedAt] = [embedded, performance.now()];
    };

    report({ done: 0, total, stage: "embedding" });
    try {
      for (const [position, file] of files.entries()) {
        const text = await this.#access.text(file, signal);
        opened += file.shape.ends.length;
        if (text !== undefined) {
          const texts = textsForModel(text, file.title, cutPassages(text, file.title), embedder);
          const draft = new Draft(file, texts, this.#suited(file));
          drafts.push(draft);
          waiting = waiting.concat(Array.from(draft.unread, ([key, text]) => ({ draft, key, text })));
        }
        // Small files share a batch, since a hosted model costs a round trip for each.
        while (waiting.length >= (position === files.length - 1 ? 1 : BATCH)) {
          const batch = waiting.splice(0, BATCH);
          const dimensions = mayChangeLength && embedded === 0 ? undefined : this.#dimensions;
          const texts = batch.map(({ text }) => text);
          const vectors = await embed(embedder, texts, { kind: "passage", signal, dimensions });
          const length = vectors[0]?.length ?? 0;
          const isAnotherModel = length !== (this.#dimensions ?? length);
          this.expect(length);
          if (isAnotherModel) return 0;
          for (const [at, vector] of vectors.entries()) batch[at]?.draft.add(batch[at].key, vector);
          embedded += batch.length;
          const unfinished = waiting[0]?.draft.file.shape.ends.length ?? 0;
          const isWorthSaving = embedded - saved >= unfinished / MOST_SAVES_OF_A_FILE;
          if (isWorthSaving && performance.now() - savedAt >= SAVE_EVERY_MS) await save(signal);
          if (opened - waiting.length < total) report({ done: opened - waiting.length, total, stage: "embedding" });
        }
      }
      await save(signal);
    } catch (error) {
      // The failure is what the caller must hear of, whether or not this last save works.
      if (embedded > 0) await save(AbortSignal.timeout(GRACE_MS)).catch(() => {});
      throw error;
    }
    report({ done: total, total, stage: "embedding" });
    return embedded;
  }
}
