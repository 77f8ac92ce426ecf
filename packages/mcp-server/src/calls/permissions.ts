import { EXPAND_TOOL, isRecord, PyStreamMCPError } from "@pystreammcp/core/internal";
import { failure, isAllowedTool, refusedTool } from "@pystreammcp/core/internal/calls";
import { CALL_TOOL, FIND_TOOLS, type Operation } from "@pystreammcp/core/internal/operations";
import type { Client, Stage } from "./call.ts";

/** The client that a scope stands for. Absent for one whose key has been removed. */
export type ClientLookup = (scope: string | undefined) => Client | undefined;

const NONE: readonly string[] = [];

/** They only lead to other tools, or to the rest of a result that the client was given. */
const ALWAYS_ALLOWED = new Set([FIND_TOOLS, CALL_TOOL, "pystreammcp_read_tool", EXPAND_TOOL]);

/** Of our further tools that are not read-only, those that change nothing shared: at all, or with these actions. */
const FOR_ANY_CLIENT = new Map<string, true | unknown[]>([
  ["pystreammcp_agent", true],
  ["route_tool_invocation", true],
  ["orchestrate_cross_mcp_workflow", true],
  ["error_recovery_retry", true],
  ["register_orchestration_webhook", true],
  ["manage_endpoint_federation", ["discover", "health_check"]],
  ["cache_management", ["stats"]],
]);

export function mayUse(client: Pick<Client, "tools"> | undefined, tool: string): boolean {
  return ALWAYS_ALLOWED.has(tool) || isAllowedTool(client?.tools, tool);
}

/** Work that outlives its key, such as a retry, may use nothing. */
export function allowedToolsOf(clientOf: ClientLookup | undefined, scope: string | undefined) {
  const client = clientOf?.(scope);
  return clientOf && !client ? NONE : client?.tools;
}

/** Checks the target of a call. What that tool goes on to call, the orchestrator checks. */
export const allowedTools: Stage = (call, next) =>
  mayUse(call.client, call.target) ? next(call) : Promise.reject(refusedTool(call.target));

/** A further tool that is not read-only needs an admin, unless it is known to change nothing shared. */
export function forAdmins(operation: Operation, lookup: () => Promise<ClientLookup | undefined>): Operation {
  const open = FOR_ANY_CLIENT.get(operation.name) ?? [];
  if (operation.annotations.readOnlyHint || open === true) return operation;
  return {
    ...operation,
    async run(args, call) {
      const clientOf = await lookup();
      const isOpen = !clientOf || (isRecord(args) && open.includes(args.action));
      if (isOpen || clientOf(call?.scope)?.admin) return operation.run(args, call);
      const message = `This use of ${operation.name} changes what all clients share, so it needs an admin key.`;
      return failure(new PyStreamMCPError("tool_refused", message));
    },
  };
}
