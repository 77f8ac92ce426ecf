import type { McpServer, Result, Tool } from "@modelcontextprotocol/server";
import type { CallOptions, ToolCallOptions } from "@pystreammcp/core";
import { toToolResult } from "@pystreammcp/core/internal/calls";
import { mayUse } from "../../calls/permissions.ts";
import type { Gateway } from "../../gateway/gateway.ts";
import type { Caller } from "./caller.ts";
import type { Notifier } from "./notifier.ts";
import { mergedList } from "./own-entries.ts";

/** Serves the gateway's tools beside those that the server's owner registers. Of two with one name, the owner's wins. */
export function serveTools(mcp: McpServer, gateway: Gateway, caller: Caller, notifier: Notifier): void {
  const { server } = mcp;
  // A changed list costs a client its prompt cache, so a pinned tool stays as it was first listed.
  let pinned: Map<string, Tool> | undefined;

  async function upstreamTools(call: CallOptions): Promise<Tool[]> {
    const tools = await gateway.upstreamTools(call);
    if (gateway.mode === "direct") return tools;
    pinned ??= new Map();
    for (const tool of tools) if (!pinned.has(tool.name)) pinned.set(tool.name, tool);
    return [...pinned.values()];
  }

  notifier.toolsChanged = async () => {
    if (gateway.mode === "direct") return true;
    // A pinned tool has no other way in, so one whose server was too slow for the first list is still announced.
    const listed = pinned?.size;
    return listed !== undefined && (await upstreamTools({ scope: caller.scope })).length > listed;
  };

  server.use("tools/list", async (request, context, next) => {
    const owners = await next(request, context);
    const tools = [
      ...(await gateway.ownTools()).filter(({ name }) => mayUse(caller.origin(context).client, name)),
      ...(await upstreamTools(caller.options(context))),
    ];
    gateway.listings.set(caller.scope, tools);
    return mergedList(owners, "tools", "name", tools);
  });

  server.use("tools/call", async (request, context, next): Promise<Result> => {
    const { name, arguments: args } = request.params ?? {};
    if (typeof name !== "string" || mcp.toolInputSchemaJson(name)) return next(request, context);
    const work = async (call: ToolCallOptions) =>
      server.projectCallToolResult(
        { ...toToolResult(await gateway.callTool(name, args, call, caller.origin(context))) },
        undefined,
      );
    return notifier.during(context, () => caller.resume(request, context) ?? caller.run(request, context, work));
  });
}
