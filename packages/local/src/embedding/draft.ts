import { createHash } from "node:crypto";
import { packedSize, packVector } from "@pystreammcp/core/internal/retrieval";
import type { CorpusFile } from "../search-index/corpus.ts";
import { type FileVectors, KEY_BYTES } from "../search-index/vector-table.ts";

/** The file's name stands in for a missing title, so the same bytes under another name are another version. */
export function versionOf({ digest, title }: CorpusFile): string {
  return `${digest} ${createHash("sha256").update(title).digest("base64").slice(0, 12)}`;
}

/** One file's vectors while they are being made. */
export class Draft {
  readonly file: CorpusFile;
  /** The texts that the model has yet to read, by their keys. */
  readonly unread = new Map<string, string>();
  readonly #keys: (string | undefined)[];
  readonly #made = new Map<string, Uint8Array>();

  /** `texts` has "" for a passage that is not read. What `earlier` has of the others is taken over. */
  constructor(file: CorpusFile, texts: string[], earlier: FileVectors | undefined) {
    this.file = file;
    const size = packedSize(earlier?.dimensions ?? 0);
    for (let at = 0; earlier && (at + 1) * size <= earlier.packed.length; at++) {
      const key = earlier.keys.toString("hex", at * KEY_BYTES, (at + 1) * KEY_BYTES);
      this.#made.set(key, earlier.packed.subarray(at * size, (at + 1) * size));
    }
    this.#keys = texts.map((text) => {
      if (text === "") return undefined;
      const key = createHash("sha256").update(text).digest().toString("hex", 0, KEY_BYTES);
      if (!this.#made.has(key)) this.unread.set(key, text);
      return key;
    });
  }

  add(key: string, vector: Float32Array): void {
    this.#made.set(key, packVector(vector));
    this.unread.delete(key);
  }

  /** As far as it has come. */
  toVectors(dimensions: number): FileVectors {
    const size = packedSize(dimensions);
    const keys = Buffer.alloc(this.#keys.length * KEY_BYTES);
    const packed = new Uint8Array(this.#keys.length * size);
    this.#keys.forEach((key, at) => {
      const vector = key && this.#made.get(key);
      if (!key || !vector) return;
      keys.write(key, at * KEY_BYTES, "hex");
      packed.set(vector, at * size);
    });
    const version = this.unread.size === 0 ? versionOf(this.file) : "";
    // A file of which nothing is read suits any model.
    return this.#keys.some(Boolean)
      ? { version, dimensions, keys, packed }
      : { version, dimensions: 0, keys: Buffer.alloc(1), packed: new Uint8Array(1) };
  }
}
