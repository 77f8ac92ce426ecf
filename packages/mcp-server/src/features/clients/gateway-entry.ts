import { fileURLToPath } from "node:url";
import { environmentName, expandVariables, valueAt, WORKSPACE_VARIABLE } from "@pystreammcp/federation/internal/config";
import { PACKAGE_ROOT } from "../../version.ts";
import type { Location } from "./locations.ts";

const BIN = fileURLToPath(new URL("dist/bin.js", PACKAGE_ROOT));
const OUR_PROGRAM = /(^|[/\\])pystreammcp(\.\w+)?$|@pystreammcp[/\\+]mcp-server/;

function argvOf(entry: unknown): string[] {
  return [valueAt(entry, ["command"]) ?? [], valueAt(entry, ["args"]) ?? []].flat().map(String);
}

/** Whether a client's entry starts `pystreammcp mcp`, on this config if one is given. */
export function isGateway(entry: unknown, config?: string): boolean {
  const argv = argvOf(entry);
  if (config !== undefined) return argv.includes(config);
  const words = argv.flatMap((arg) => [arg, ...arg.split(/\s+/)]);
  return words.includes("mcp") && words.some((word) => word === BIN || OUR_PROGRAM.test(word));
}

export function referencesIn(value: unknown): string[] {
  return [...new Set(expandVariables(value, () => undefined).uses.map(({ reference }) => reference))];
}

/** The entry that replaces a client's servers. */
export function gatewayEntry({ config }: Location) {
  // A desktop client has no shell's PATH, so both paths are spelled out, unless ours is in a cache that gets cleared.
  const isCached = /[/\\](_npx|dlx)[/\\]/.test(BIN);
  const [command, ...start] = isCached ? ["npx", "-y", "@pystreammcp/mcp-server"] : [process.execPath, BIN];
  return { command, args: [...start, "mcp", "--config", config] };
}

/** Has the client hand the gateway what it used to fill in for the servers. These are references, never values. */
export function gatewayEnvironment({ client, project }: Location, servers: unknown): Record<string, string> {
  const env: Record<string, string> = {};
  // Claude Code starts every server in the open project, and passes on its whole environment.
  if (client === "claude-code" && !project) env[WORKSPACE_VARIABLE] = ".";
  for (const reference of referencesIn(servers)) {
    const name = environmentName(reference);
    if (name && reference.includes(":")) env[name] = `\${${reference}}`;
    else if (
      /^(workspace(Folder|Root)|cwd$)/.test(reference) &&
      !project &&
      (client === "cursor" || client === "vscode")
    ) {
      env[WORKSPACE_VARIABLE] = "${workspaceFolder}";
    }
  }
  return env;
}
