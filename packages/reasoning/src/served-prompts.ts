import { PyStreamMCPError } from "@pystreammcp/core/internal";
import { loadAgents } from "./agents/catalog.ts";
import { loadPrompts } from "./prompts/load-prompts.ts";
import { fillPlaceholders, type Prompt, placeholdersOf, renderPrompt } from "./prompts/prompt.ts";

/** A prompt or an agent definition, in the terms of MCP's prompts. */
export interface ServedPrompt {
  name: string;
  description: string;
  isAgent: boolean;
  arguments: { name: string; required: boolean }[];
  /** Throws `invalid_argument` if a required argument is missing. */
  render(values: Record<string, string>): string;
}

/** The prompts, then the agent definitions. If both have a name, the prompt gets it. */
export async function servedPrompts(folders: { prompts?: string | undefined; agents?: string | undefined }) {
  const catalog = await loadAgents(folders.agents);
  const own = await loadOwn(folders.prompts);
  const problems = [...own.problems, ...catalog.problems];
  const byName = new Map<string, ServedPrompt>();
  for (const prompt of own.prompts) {
    if (byName.has(prompt.name)) problems.push(`${prompt.file}: another prompt is named "${prompt.name}".`);
    else byName.set(prompt.name, fromPrompt(prompt));
  }
  for (const definition of catalog.agents)
    if (!byName.has(definition.name)) byName.set(definition.name, fromDefinition(definition));
  return { prompts: [...byName.values()], problems };
}

/** A folder that is missing must not hide the agents, or the prompts of other servers. */
async function loadOwn(folder: string | undefined) {
  try {
    return folder === undefined ? { prompts: [], problems: [] } : await loadPrompts(folder);
  } catch (error) {
    if (!PyStreamMCPError.isInstance(error)) throw error;
    return { prompts: [], problems: [error.message] };
  }
}

function fromPrompt(prompt: Prompt): ServedPrompt {
  const { name, description } = prompt;
  const names = placeholdersOf(prompt).map((name) => ({ name, required: true }));
  return { name, description, isAgent: false, arguments: names, render: (values) => renderPrompt(prompt, values) };
}

/** The task follows the instructions, unless they have a place for it. */
function fromDefinition({ name, description, template }: Prompt): ServedPrompt {
  const placeholders = placeholdersOf({ template });
  return {
    name,
    description,
    isAgent: true,
    arguments: [...new Set(["task", ...placeholders])].map((name) => ({ name, required: false })),
    render: (values) =>
      fillPlaceholders(template, values) + (values.task && !placeholders.includes("task") ? `\n\n${values.task}` : ""),
  };
}
