import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import { type DuckDBConnection, DuckDBInstance, type DuckDBResultReader } from "@duckdb/node-api";
import type { Column } from "../sources/table-source.ts";
import { quoteName, quoteText } from "../statement/quote.ts";
import { fold } from "../statement/syntax.ts";

/** What does not fit in memory may take this many times as much disk. */
const SPILL_FACTOR = 4;

export interface SandboxOptions {
  /** The only files that DuckDB may open, besides those of its own folder. */
  files: string[];
  memoryLimitMb: number;
}

/** A locked DuckDB instance that serves one statement at a time, so no statement can see another's tables. */
export class Sandbox {
  readonly instance: DuckDBInstance;
  /** Exists only while a statement runs. */
  readonly folder: string;

  private constructor(instance: DuckDBInstance, folder: string) {
    this.instance = instance;
    this.folder = folder;
  }

  static async create({ files, memoryLimitMb }: SandboxOptions): Promise<Sandbox> {
    const folder = join(realpathSync(tmpdir()), `pystreammcp-sql-${randomUUID()}`);
    const instance = await DuckDBInstance.create(":memory:", {
      memory_limit: `${memoryLimitMb}MiB`,
      temp_directory: join(folder, "spill"),
      max_temp_directory_size: `${memoryLimitMb * SPILL_FACTOR}MiB`,
      autoinstall_known_extensions: "false",
      autoload_known_extensions: "false",
      allow_community_extensions: "false",
    });
    const connection = await instance.connect();
    await connection.run(`
      SET GLOBAL TimeZone = 'UTC';
      SET GLOBAL enable_external_file_cache = false;
      SET allowed_paths = [${files.map(quoteText)}];
      SET allowed_directories = [${quoteText(folder + sep)}];
      SET enable_external_access = false;
      SET lock_configuration = true`);
    connection.closeSync();
    return new Sandbox(instance, folder);
  }
}

/** One statement's use of a sandbox. */
export class Session {
  readonly signal: AbortSignal;
  readonly #sandbox: Sandbox;
  readonly #connection: DuckDBConnection;
  readonly #catalogs = new Set<string>();
  #files = 0;
  #failed = false;

  private constructor(sandbox: Sandbox, connection: DuckDBConnection, signal: AbortSignal) {
    this.#sandbox = sandbox;
    this.#connection = connection;
    this.signal = signal;
  }

  static async open(sandbox: Sandbox, signal: AbortSignal): Promise<Session> {
    mkdirSync(sandbox.folder, { mode: 0o700 });
    return new Session(sandbox, await sandbox.instance.connect(), signal);
  }

  run(sql: string): Promise<DuckDBResultReader> {
    return this.#interruptible(() => this.#connection.runAndReadAll(sql));
  }

  /** The columns that a statement would give. Reads no rows. */
  columnsOf(sql: string): Promise<Column[]> {
    return this.#interruptible(async () => {
      const prepared = await this.#connection.prepare(sql);
      try {
        return Array.from({ length: prepared.columnCount }, (_, at) => ({
          name: prepared.columnName(at),
          type: prepared.columnType(at).alias ?? prepared.columnType(at).toString(),
        }));
      } finally {
        prepared.destroySync();
      }
    });
  }

  /** Makes `select` the table at `path`: `[table]`, `[source, table]` or `[source, schema, table]`. */
  async define(path: string[], select: string): Promise<void> {
    const names = path.map(quoteName);
    const catalog = names.length > 1 ? fold(names[0]) : undefined;
    if (catalog && !this.#catalogs.has(catalog)) {
      await this.run(`ATTACH ':memory:' AS ${names[0]}`);
      this.#catalogs.add(catalog);
    }
    if (names.length > 2) await this.run(`CREATE SCHEMA IF NOT EXISTS ${names.slice(0, 2).join(".")}`);
    await this.run(`CREATE OR REPLACE ${catalog ? "" : "TEMP"} VIEW ${names.join(".")} AS ${select}`);
  }

  /** A path for rows on their way into DuckDB. The file goes when the session ends. */
  newFile(): string {
    return join(this.#sandbox.folder, `${this.#files++}.csv`);
  }

  /** Leaves nothing behind. Returns whether the sandbox can serve another statement; if not, it is closed. */
  async end(): Promise<boolean> {
    const { folder, instance } = this.#sandbox;
    let reusable = !this.signal.aborted && !existsSync(join(folder, "spill"));
    try {
      // The SELECT fails if an error has left the instance unusable.
      const cleanUp = [
        ...[...this.#catalogs].map((catalog) => `DETACH ${catalog}`),
        ...(this.#failed ? ["SELECT 1"] : []),
      ];
      if (reusable && cleanUp.length > 0) await this.#connection.run(cleanUp.join(";"));
    } catch {
      reusable = false;
    }
    this.#connection.closeSync();
    if (!reusable) instance.closeSync();
    rmSync(folder, { recursive: true, force: true });
    return reusable;
  }

  async #interruptible<Result>(work: () => Promise<Result>): Promise<Result> {
    this.signal.throwIfAborted();
    let timer: NodeJS.Timeout | undefined;
    // An interrupt that arrives before the statement has started is lost, so it is repeated.
    const interrupt = () => {
      timer = setInterval(() => this.#connection.interrupt(), 10);
    };
    this.signal.addEventListener("abort", interrupt);
    try {
      return await work();
    } catch (error) {
      this.#failed = true;
      throw error;
    } finally {
      this.signal.removeEventListener("abort", interrupt);
      clearInterval(timer);
    }
  }
}
