import { EXPAND_TOOL } from "@pystreammcp/core/internal";
import {
  CALL_TOOL,
  FIND_TOOLS,
  type Operation,
  sqlOperation,
  toolOperations,
} from "@pystreammcp/core/internal/operations";
import { askOperation } from "../../features/ask/operation.ts";
import { hostOperations } from "../../features/sources/operations.ts";
import type { Service } from "../http/service.ts";

export type Operations = ReturnType<typeof operationsOf>;

/** The operations behind the routes: those of the MCP tools, whichever of them the gateway's mode lists. */
export function operationsOf({ project }: Service) {
  const all = [...hostOperations(async () => project), ...toolOperations(project.agent, project.tools)];
  function named(name: string): Operation {
    const operation = all.find((candidate) => candidate.name === name);
    if (!operation) throw new Error(`There is no operation ${name}.`);
    return operation;
  }
  return {
    query: named("pystreammcp_query"),
    discover: named("pystreammcp_discover"),
    registerSource: named("pystreammcp_register_source"),
    optimize: named("pystreammcp_optimize"),
    expand: named(EXPAND_TOOL),
    findTools: named(FIND_TOOLS),
    callTool: named(CALL_TOOL),
    ask: askOperation(async () => project),
    sql: sqlOperation(project.agent),
  };
}
