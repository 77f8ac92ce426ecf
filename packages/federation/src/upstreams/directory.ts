import { messageOf, untilAborted } from "@pystreammcp/core/internal";
import type { Events } from "./events.ts";
import { Names, type Naming } from "./names.ts";
import type { Servers } from "./servers.ts";
import type { Upstream } from "./upstream.ts";
import { within } from "./within.ts";

export interface Kind<Item> {
  list: "prompts" | "resources";
  naming: Naming;
  fetch(upstream: Upstream): Promise<Item[]>;
  keyOf(item: Item): string;
}

export interface Entry<Item> {
  upstream: Upstream;
  item: Item;
  original: string;
  name: string;
}

/** How long a listing waits for a running server. After that it shows what the server last listed. */
const PATIENCE_MS = 3000;

/** The prompts, the resources or the resource templates of all servers, asked for anew at each listing. */
export class Directory<Item> {
  readonly #kind: Kind<Item>;
  readonly #servers: Servers;
  readonly #events: Events;
  readonly #names: Names;
  readonly #items = new WeakMap<Upstream, Map<string, Item>>();
  readonly #fetches = new WeakMap<Upstream, Promise<void>>();
  #entries: Entry<Item>[] = [];

  constructor(kind: Kind<Item>, servers: Servers, events: Events) {
    this.#kind = kind;
    this.#servers = servers;
    this.#events = events;
    this.#names = new Names(kind.naming);
  }

  /** As last listed. */
  get entries(): Entry<Item>[] {
    const present = new Set(this.#servers.all);
    return this.#entries.filter(({ upstream }) => present.has(upstream));
  }

  async list(signal: AbortSignal | undefined): Promise<Entry<Item>[]> {
    const ask = async (upstream: Upstream) => {
      await upstream.awaited;
      if (!upstream.isStarting) await within(PATIENCE_MS, this.#fetch(upstream));
    };
    await untilAborted(signal, () => Promise.all(this.#servers.all.map(ask)));
    this.#assign();
    return this.#entries;
  }

  /** Without asking any server. */
  peek(name: string): { upstream: Upstream; original: string } | undefined {
    const owner = this.#names.ownerOf(name);
    const upstream = owner && this.#servers.all.find(({ name }) => name === owner.server);
    return upstream && { upstream, original: owner.original };
  }

  /** Asks the servers that could own the name, until one does. */
  find(name: string, signal: AbortSignal | undefined) {
    return untilAborted(signal, async () => {
      if (this.peek(name)) return this.peek(name);
      const possible = this.#servers.all.filter((upstream) => this.#kind.naming.couldOwn(upstream, name));
      const pending = new Map(possible.map((one) => [one, one.started.then(() => this.#fetch(one)).then(() => one)]));
      while (pending.size > 0 && !this.peek(name)) {
        pending.delete(await Promise.race(pending.values()));
        this.#assign();
      }
      return this.peek(name);
    });
  }

  /** Never rejects. */
  #fetch(upstream: Upstream): Promise<void> {
    const fetching = this.#fetches.get(upstream) ?? this.#read(upstream).finally(() => this.#fetches.delete(upstream));
    this.#fetches.set(upstream, fetching);
    return fetching;
  }

  async #read(upstream: Upstream): Promise<void> {
    try {
      if (upstream.status === "unavailable") return;
      const items = await this.#kind.fetch(upstream);
      this.#items.set(upstream, new Map(items.map((item) => [this.#kind.keyOf(item), item])));
    } catch (error) {
      this.#events.log(`Server "${upstream.name}" did not list its ${this.#kind.list}: ${messageOf(error)}`);
    } finally {
      if (!this.#items.has(upstream)) this.#items.set(upstream, new Map());
    }
  }

  #assign(): void {
    const offers = this.#servers.all.map((upstream) => ({ upstream, items: this.#items.get(upstream) }));
    this.#entries = this.#names.assign(offers);
  }
}
