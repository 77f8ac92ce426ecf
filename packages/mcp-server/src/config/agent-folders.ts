import { absolutePath } from "../support/path-pattern.ts";
import type { ProjectSettings } from "./settings.ts";

export const DEFAULT_AGENTS_DIR = ".claude/agents";

/** Absolute. A server without a config has no folder to call its own, since clients start it from `/`. */
export function agentFolders({ config, commandLine, directory }: ProjectSettings) {
  const given = commandLine.agentsDir ?? (process.env.AGENTS_DIR?.trim() || undefined);
  const configured = commandLine.config && absolutePath(config.agents_dir ?? DEFAULT_AGENTS_DIR, directory);
  return {
    agents: given ? absolutePath(given, ".") : configured,
    prompts: config.prompts_dir && absolutePath(config.prompts_dir, directory),
  };
}

/** A project that names no model and no folder of either kind is served no agents and no prompts. */
export function usesAgents({ config, commandLine, gateway }: ProjectSettings): boolean {
  const named = [config.model, config.models, config.agents_dir, config.prompts_dir, commandLine.agentsDir];
  return named.some(Boolean) || gateway.toolsets.includes("agents");
}
