import type { Agent, LocalTool, ToolProvider } from "@pystreammcp/core";
import { PyStreamMCPError } from "@pystreammcp/core/internal";
import { combineTools } from "@pystreammcp/core/internal/calls";
import { discoverOperation, operationTools, queryOperation, sqlOperation } from "@pystreammcp/core/internal/operations";
import type { ToolSource } from "../loop/types.ts";
import { innerTools, insideOf } from "./registry.ts";

// By shape, since an application may hold another copy of core.
export const isAgent = (source: ToolSource): source is Agent => "agentId" in source && "expand" in source;
const isFunction = (source: ToolSource): source is LocalTool => "run" in source && "input" in source;

export function listSources(tools: readonly ToolSource[] | ToolProvider = []): readonly ToolSource[] {
  const sources: readonly ToolSource[] = [tools].flat();
  const wrong = sources.findIndex(
    (source) => typeof source !== "object" || !source || !(isAgent(source) || isFunction(source) || "list" in source),
  );
  if (wrong === -1) return sources;
  throw new PyStreamMCPError("invalid_argument", `tools[${wrong}] must be a tool, a ToolProvider or an Agent.`);
}

/** All that a run was given, before any of it is forbidden. */
export function combineSources(sources: readonly ToolSource[]): ToolProvider {
  return combineTools(
    sources.map((source) => {
      if (isFunction(source)) return innerTools([source]);
      if (!isAgent(source)) return insideOf(source);
      const sql = source.sqlRunner ? [sqlOperation(source)] : [];
      return operationTools([queryOperation(source), discoverOperation(source), ...sql]);
    }),
  );
}
