import type { Source, SqlQueryOptions, SqlResult, SqlRunner, ToolProvider } from "@pystreammcp/core";
import { PyStreamMCPError } from "@pystreammcp/core/internal";
import type { SqlEngine } from "@pystreammcp/sql";
import type { SqlSettings } from "../../config/sql-settings.ts";
import { importOptional, isInstalled } from "../../support/optional-package.ts";

const PACKAGE = "@pystreammcp/sql";
/** Time to load the engine and to reach a database, or to start a server. */
const SOURCE_TIMEOUT_MS = 60_000;

export function isSqlInstalled(): boolean {
  return isInstalled(PACKAGE);
}

/** A project's SQL engine, which is loaded when a statement or a question first needs it. */
export class LazySql implements SqlRunner {
  #settings: SqlSettings;
  readonly #tools: (() => ToolProvider) | undefined;
  #engine: Promise<SqlEngine> | undefined;

  constructor(settings: SqlSettings, tools?: () => ToolProvider) {
    this.#settings = settings;
    this.#tools = tools;
  }

  async query(statement: string, options: SqlQueryOptions = {}): Promise<SqlResult> {
    const limit = this.#settings.maxRows;
    return (await this.#load()).query(statement, { ...options, maxRows: Math.min(options.maxRows ?? limit, limit) });
  }

  /** They answer a question with the definitions of the tables that matter to it. */
  sources(): Source[] {
    return this.#settings.sources.map(({ origin, ...fields }) => ({
      ...fields,
      timeoutMs: SOURCE_TIMEOUT_MS,
      search: async (...asked) => (await this.#load()).source(fields.name).search(...asked),
    }));
  }

  /** Later statements use these settings. Returns what closes the engine that earlier ones are still running on. */
  replace(settings: SqlSettings): () => Promise<void> {
    const retired = new LazySql(this.#settings);
    retired.#engine = this.#engine;
    this.#engine = undefined;
    this.#settings = settings;
    return () => retired.close();
  }

  async close(): Promise<void> {
    await (await this.#engine?.catch(() => undefined))?.close();
  }

  #load(): Promise<SqlEngine> {
    this.#engine ??= importOptional(PACKAGE, "SQL", () => import("@pystreammcp/sql")).then((sql) => {
      const { sources, ...limits } = this.#settings;
      const entries = sources.map(({ name, origin }) => {
        if ("url" in origin) return [name, origin] as const;
        if (!this.#tools) throw new PyStreamMCPError("invalid_config", `The table "${name}" needs its server.`);
        return [name, sql.toolTable({ ...origin, tools: this.#tools() })] as const;
      });
      return new sql.SqlEngine({ ...limits, sources: Object.fromEntries(entries) });
    });
    return this.#engine;
  }
}
