import { realpath } from "node:fs/promises";
import {
  check,
  describeProblem,
  inFileOrder,
  invalidConfig,
  readConfigFile,
  readServers,
  type ServerConfig,
  withoutServers,
} from "@pystreammcp/federation/internal/config";
import { absolutePath } from "../support/path-pattern.ts";
import { configFileOf } from "./default-file.ts";
import { removeForeignKeys, summarizeUnknown } from "./foreign-keys.ts";
import { type Config, configSchema } from "./schema.ts";

export interface LoadedConfig {
  config: Config;
  servers: ServerConfig[];
  allowlist: string[] | undefined;
  /** Absent when there is no config file. */
  file?: { realPath: string; directory: string };
  warnings: string[];
}

/** Loads the file that was named, or else `./pystreammcp.toml` if it is there. Throws `invalid_config`. */
export async function loadConfig(named: string | undefined): Promise<LoadedConfig> {
  const path = configFileOf(named);
  if (path === undefined) {
    return { config: {}, ...(await readServers(undefined, process.env)) };
  }
  const file = await readConfigFile(path);
  // Servers are checked one by one, so that a mistake in one disables no other.
  const written = withoutServers(file);
  const foreign = removeForeignKeys(written, file);
  const { data: config, errors, unknown } = check(configSchema, written, file);
  const warnings = inFileOrder([...foreign, ...summarizeUnknown(unknown)]);
  // A misspelt key is often the cause of the error beside it.
  if (!config) throw invalidConfig(file.name, [...errors, ...warnings]);

  const servers = await readServers(file, process.env);
  return {
    config,
    ...servers,
    file: { realPath: await realpath(absolutePath(file.name, ".")), directory: file.directory },
    warnings: [...warnings.map((problem) => describeProblem(file.name, problem)), ...servers.warnings],
  };
}
