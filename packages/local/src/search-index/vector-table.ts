import type { PackedVectors } from "@pystreammcp/core/internal/retrieval";
import type { Connection } from "../sqlite/connection.ts";
import { bytesIn, numberIn, stringIn } from "../sqlite/rows.ts";

/** What one model made of one file's passages. It outlives an edit, so that what did not change can be used again. */
export interface FileVectors {
  /** The version of the file that is embedded in full, or "" if that work was cut short. */
  version: string;
  dimensions: number;
  /** For each passage, `KEY_BYTES` of the hash of what the model read. Zeros for one that it has not read. */
  keys: Buffer;
  packed: PackedVectors;
}

export const KEY_BYTES = 8;

/** One source's vectors in an index file, under the id of their model. */
export class VectorTable {
  readonly #connection: Connection;
  readonly #collection: string;

  constructor(connection: Connection, collection: string) {
    this.#connection = connection;
    this.#collection = collection;
  }

  read(model: string, realPath: string): FileVectors | undefined {
    const row = this.#connection.first(
      "SELECT version, dimensions, keys, packed FROM vectors WHERE collection = ? AND path = ? AND model = ?",
      ...[this.#collection, realPath, JSON.stringify(model)],
    );
    if (!row) return undefined;
    const [keys, packed] = [bytesIn(row, "keys"), bytesIn(row, "packed")];
    return { version: stringIn(row, "version"), dimensions: numberIn(row, "dimensions"), keys, packed };
  }

  /** Call it within a transaction. Nothing is kept of a file that was removed meanwhile. */
  write(model: string, realPath: string, { version, dimensions, keys, packed }: FileVectors): void {
    this.#connection.run(
      `INSERT OR REPLACE INTO vectors SELECT collection, path, ?, ?, ?, ?, ?
       FROM files WHERE collection = ? AND path = ?`,
      ...[JSON.stringify(model), version, dimensions, keys, Buffer.from(packed), this.#collection, realPath],
    );
  }

  /** Under every model. */
  delete(realPath: string): void {
    this.#connection.run("DELETE FROM vectors WHERE collection = ? AND path = ?", this.#collection, realPath);
  }
}
