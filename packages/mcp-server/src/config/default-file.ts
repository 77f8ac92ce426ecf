import { existsSync } from "node:fs";

export const DEFAULT_FILE = "pystreammcp.toml";

/** Whether there is anything to parse: a file that was named, the default one, or servers in the environment. */
export function hasConfig(named: string | undefined): boolean {
  return configFileOf(named) !== undefined || Boolean(process.env.MCP_SERVERS);
}

export function configFileOf(named: string | undefined): string | undefined {
  return named ?? (existsSync(DEFAULT_FILE) ? DEFAULT_FILE : undefined);
}
