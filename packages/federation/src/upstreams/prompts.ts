import type { CompleteRequestParams, Prompt, PromptReference } from "@modelcontextprotocol/client";
import { type CallOptions, PyStreamMCPError } from "@pystreammcp/core";
import { Directory } from "./directory.ts";
import type { Events } from "./events.ts";
import { PREFIXED } from "./names.ts";
import type { Servers } from "./servers.ts";
import type { Federated } from "./types.ts";

/** The prompts of all servers, named as tools are. */
export class Prompts {
  readonly #servers: Servers;
  readonly #directory: Directory<Prompt>;

  constructor(servers: Servers, events: Events) {
    this.#servers = servers;
    this.#directory = new Directory(
      { list: "prompts", naming: PREFIXED, fetch: ({ client }) => client.listPrompts(), keyOf: ({ name }) => name },
      servers,
      events,
    );
  }

  async list(signal: AbortSignal | undefined): Promise<Federated<Prompt>[]> {
    const entries = await this.#directory.list(signal);
    return entries.map(({ item, name, upstream }) => ({
      ...item,
      name,
      server: upstream.name,
      originalName: item.name,
    }));
  }

  async get(name: string, args: Record<string, string>, call: CallOptions) {
    const { upstream, original } = await this.#ownerOf(name, call.signal);
    return upstream.use(call.scope, (client) => client.getPrompt(original, args, call));
  }

  async complete({ ref, ...params }: CompleteRequestParams & { ref: PromptReference }, call: CallOptions) {
    const { upstream, original } = await this.#ownerOf(ref.name, call.signal);
    return upstream.use(call.scope, (client) => client.complete({ ...params, ref: { ...ref, name: original } }, call));
  }

  async #ownerOf(name: string, signal: AbortSignal | undefined) {
    const owner = await this.#directory.find(name, signal);
    if (owner) return owner;
    const down = this.#servers.all.find((one) => one.error && one.prefix !== "" && PREFIXED.couldOwn(one, name));
    throw down?.error ?? new PyStreamMCPError("invalid_argument", `Unknown prompt "${name.slice(0, 200)}".`);
  }
}
