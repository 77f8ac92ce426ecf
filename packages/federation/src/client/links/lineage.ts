import type { ServerConfig, StdioServer } from "../../config/server-config.ts";
import { digest } from "../../digest.ts";

/** Stops gateways that start each other with a different command each time, which the marks cannot detect. */
const MAX_DEPTH = 4;

/**
 * The variable that tells a child which entries were started on the way to it.
 * Throws if `server` is one of those that led to this process, however its command is wrapped or spelt.
 */
export function lineageOf(server: StdioServer): Record<string, string> {
  if (ledHere(server)) throw new Error("it is this gateway itself, so remove it from the config");
  const above = marksAbove();
  if (above.length >= MAX_DEPTH) throw new Error(`${MAX_DEPTH} gateways are nested already, which looks like a loop`);
  return { PYSTREAMMCP_LINEAGE: [...above, markOf(server)].join(",") };
}

/** Whether starting this entry is what started this process, or one above it. */
export function ledHere(server: ServerConfig | StdioServer): boolean {
  return "command" in server && marksAbove().includes(markOf(server));
}

function marksAbove(): string[] {
  return process.env.PYSTREAMMCP_LINEAGE?.split(",").filter(Boolean) ?? [];
}

/** Without `PATH`, which an entry or `npx` may extend at each turn. Short, so that it says nothing of secrets. */
function markOf({ command, args, cwd, env }: StdioServer): string {
  const variables = Object.entries(env ?? {}).filter(([name]) => name.toUpperCase() !== "PATH");
  return digest([command, args, cwd, variables]).slice(0, 6);
}
