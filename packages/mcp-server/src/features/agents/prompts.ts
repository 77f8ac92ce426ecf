import { messageOf } from "@pystreammcp/core/internal";
import type { ServedPrompt } from "@pystreammcp/reasoning/internal/prompts";
import { agentFolders } from "../../config/agent-folders.ts";
import type { ProjectSettings } from "../../config/settings.ts";
import { printWarnings } from "../../support/output.ts";
import { loadServedPrompts } from "./load.ts";

export type PromptSource = () => Promise<ServedPrompt[]>;

/** Reads the files at each request, so an edit needs no restart. Each fault is told once. */
export function promptsOf(settings: ProjectSettings): PromptSource {
  const told = new Set<string>();
  return async () => {
    const { prompts, problems } = await loadServedPrompts()
      .then(({ servedPrompts }) => servedPrompts(agentFolders(settings)))
      .catch((error: unknown) => ({ prompts: [], problems: [messageOf(error)] }));
    printWarnings(problems.filter((line) => !told.has(line) && told.add(line)).map((message) => ({ message })));
    return prompts;
  };
}
