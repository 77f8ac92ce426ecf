import type { Turn } from "@pystreammcp/core";
import { isRecord } from "@pystreammcp/core/internal";
import { narrowSearch, parseSearch, type SearchOptions } from "@pystreammcp/core/internal/adapters";
import { type ChatMessage, extractText, Memory, type MetadataFilters } from "llamaindex";
import { fromMetadataFilters } from "./filters.ts";

export interface SearchInput extends Omit<SearchOptions, "history"> {
  /** `filter` in LlamaIndex's form. With both, both must hold. */
  filters?: MetadataFilters;
  /** The conversation before the question. A `Memory` is read at each call, so it can be a chat engine's. */
  history?: Memory | readonly (ChatMessage | Turn | string)[];
}

export async function searchOf(input: SearchInput, question?: string): Promise<SearchOptions> {
  const { sources, filter, filters, history, rewrite } = input;
  const search = parseSearch("options", {
    sources,
    filter,
    history: history instanceof Memory ? before(question, await history.get()) : turnsOf(history),
    rewrite,
  });
  return narrowSearch(search, { filter: fromMetadataFilters(filters) });
}

/** A chat engine adds the question to its memory before it retrieves. */
function before(question: string | undefined, messages: ChatMessage[]): unknown {
  const last = messages.at(-1);
  return turnsOf(last?.role === "user" && extractText(last.content) === question ? messages.slice(0, -1) : messages);
}

/** What the user and the assistant said. Whatever is not a message is left for `parseSearch` to judge. */
function turnsOf(history: Exclude<SearchInput["history"], Memory>): unknown {
  if (!Array.isArray(history)) return history;
  return history.flatMap((message: ChatMessage | Turn | string): unknown[] => {
    if (typeof message === "string" || !message?.role) return [message];
    // A tool's result has the role "user".
    const isResult = "options" in message && isRecord(message.options) && "toolResult" in message.options;
    const content = extractText(message.content);
    return isResult || !["user", "assistant"].includes(message.role) || !content
      ? []
      : [{ role: message.role, content }];
  });
}
