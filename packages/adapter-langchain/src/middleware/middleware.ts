import type { AgentMiddleware, ModelRequest } from "langchain";
import { isShared } from "../tools/operation-tool.ts";

/** Ours add nothing to an agent's state or context. */
export type Middleware = AgentMiddleware<undefined, undefined, unknown>;

/** Each of our middleware brings the expand and SQL tools, and so does `createTools`. `createAgent` accepts only the last. */
export function withOneExpand(tools: ModelRequest["tools"]): ModelRequest["tools"] {
  return tools.filter(({ name }, at) => !isShared(name) || at === tools.findLastIndex((tool) => tool.name === name));
}
