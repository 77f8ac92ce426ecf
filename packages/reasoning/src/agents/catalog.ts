import { existsSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { PyStreamMCPError } from "@pystreammcp/core/internal";
import { type LoadPromptsOptions, loadPrompts } from "../prompts/load-prompts.ts";
import type { Prompt } from "../prompts/prompt.ts";

export interface AgentDefinition extends Prompt {
  /** `package` for one that ships with PyStreamMCP. */
  source: "package" | "local";
  /** From its agents folder, with `/`. */
  path: string;
  /** The folder that it is in, or `general` at the top. */
  category: string;
}

/** Two files with one path, or with one name. */
export interface DefinitionConflict {
  kind: "path" | "name";
  used: AgentDefinition;
  hidden: AgentDefinition;
}

export interface AgentCatalog {
  /** Those that can be run, by name. */
  agents: AgentDefinition[];
  conflicts: DefinitionConflict[];
  /** One line for each file that could not be read. */
  problems: string[];
}

const SHIPPED = fileURLToPath(new URL("../../agents", import.meta.url));

/** The agents in `directory`, which need not exist yet, over those that are shipped. */
export async function loadAgents(directory?: string, options: LoadPromptsOptions = {}): Promise<AgentCatalog> {
  const [local, shipped] = await Promise.all([
    directory !== undefined && existsSync(directory) ? read(resolve(directory), "local", options) : undefined,
    read(SHIPPED, "package", { signal: options.signal }),
  ]);
  const byName = new Map<string, AgentDefinition>();
  const byPath = new Map<string, AgentDefinition>();
  const conflicts: DefinitionConflict[] = [];
  for (const definition of [...(local?.agents ?? []), ...shipped.agents]) {
    const name = definition.name.toLowerCase();
    const used = byPath.get(definition.path) ?? byName.get(name);
    if (used) conflicts.push({ kind: used.path === definition.path ? "path" : "name", used, hidden: definition });
    else {
      byName.set(name, definition);
      byPath.set(definition.path, definition);
    }
  }
  const agents = [...byName].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, definition]) => definition);
  return { agents, conflicts, problems: [...(local?.problems ?? []), ...shipped.problems] };
}

async function read(folder: string, source: AgentDefinition["source"], options: LoadPromptsOptions) {
  const { prompts, problems } = await loadPrompts(folder, options);
  const agents = prompts.map((prompt): AgentDefinition => {
    const parts = relative(folder, prompt.file ?? folder).split(sep);
    return { ...prompt, source, path: parts.join("/"), category: parts.slice(0, -1).join("/") || "general" };
  });
  return { agents, problems };
}

/** Names match in any case. Throws `invalid_argument`, with the reason if the agent's file seems to be a bad one. */
export function findAgent({ agents, problems }: AgentCatalog, name: string): AgentDefinition {
  const wanted = name.trim().toLowerCase();
  const found = agents.find((definition) => definition.name.toLowerCase() === wanted);
  const problem = problems.find((line) => line.toLowerCase().includes(`${sep}${wanted}.md`));
  // A broken override must not quietly give way to the shipped agent, which has other instructions and tools.
  if (problem && found?.source !== "local") throw new PyStreamMCPError("unreadable_file", problem);
  if (found) return found;
  const unread = problems.length > 0 ? ` ${problems.length} of the files could not be read.` : "";
  const names = agents.map((definition) => definition.name).join(", ");
  throw new PyStreamMCPError("invalid_argument", `There is no agent "${name}".${unread} The agents are: ${names}.`);
}
