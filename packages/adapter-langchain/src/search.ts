import { BaseMessage } from "@langchain/core/messages";
import type { RunnableConfig } from "@langchain/core/runnables";
import type { Filter, Turn } from "@pystreammcp/core";
import { parseSearch, type SearchOptions } from "@pystreammcp/core/internal/adapters";

export interface SearchInput extends Omit<SearchOptions, "history"> {
  /** The conversation before the question, oldest first. */
  history?: readonly (BaseMessage | Turn | string)[];
}

const ROLES: Record<string, string> = { human: "user", ai: "assistant" };

export function searchOfInput({ sources, filter, history, rewrite }: SearchInput): SearchOptions {
  return parseSearch("options", { sources, filter, history: turnsOf(history), rewrite });
}

export function searchOfRun(config: Pick<RunnableConfig, "configurable"> | undefined): SearchOptions {
  const given: Record<string, unknown> = config?.configurable ?? {};
  return parseSearch("configurable", {
    sources: given.pystreammcp_sources,
    filter: given.pystreammcp_filter,
    history: turnsOf(given.pystreammcp_history),
    rewrite: given.pystreammcp_rewrite,
  });
}

/** For a retriever behind a source: the run's sources are not its own, and its question already stands alone. */
export function searchOfChild(filter: Filter | undefined): Record<string, unknown> {
  return {
    pystreammcp_sources: undefined,
    pystreammcp_filter: filter,
    pystreammcp_history: undefined,
    pystreammcp_rewrite: undefined,
  };
}

/** What the user and the assistant said. Whatever is not a message is left for `parseSearch` to judge. */
function turnsOf(history: unknown): unknown {
  if (!Array.isArray(history)) return history;
  return history.flatMap((message: unknown) => {
    if (!BaseMessage.isInstance(message)) return [message];
    const role = ROLES[message.type];
    return role && message.text !== "" ? [{ role, content: message.text }] : [];
  });
}
