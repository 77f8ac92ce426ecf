import { isSpecType, ProtocolError, ProtocolErrorCode, type ServerContext } from "@modelcontextprotocol/server";
import { messageOf } from "@pystreammcp/core/internal";
import { mayUse } from "../../calls/permissions.ts";
import type { PromptSource } from "../../features/agents/prompts.ts";
import type { Caller } from "./caller.ts";
import { mergedList } from "./own-entries.ts";

/** Serves the project's prompts and agents as MCP prompts. */
export function servePrompts(source: PromptSource, caller: Caller): void {
  // An agent's prompt shows what pystreammcp_agent_info does, so it takes the same permission.
  const visible = async (context: ServerContext) =>
    (await source()).filter(
      ({ isAgent }) => !isAgent || mayUse(caller.origin(context).client, "pystreammcp_agent_info"),
    );

  caller.server.use("prompts/list", async (request, context, next) => {
    const ours = (await visible(context)).map(({ render: _render, isAgent: _isAgent, ...listed }) => listed);
    return mergedList(await next(request, context), "prompts", "name", ours);
  });

  caller.server.use("prompts/get", async (request, context, next) => {
    const { params } = request;
    if (!isSpecType.GetPromptRequestParams(params)) return next(request, context);
    const prompt = (await visible(context)).find(({ name }) => name === params.name);
    if (!prompt) return next(request, context);
    try {
      const content = { type: "text", text: prompt.render(params.arguments ?? {}) };
      return { description: prompt.description, messages: [{ role: "user", content }] };
    } catch (error) {
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, messageOf(error));
    }
  });
}
