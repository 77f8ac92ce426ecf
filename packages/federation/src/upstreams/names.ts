import { createHash } from "node:crypto";
import { qualifiedName } from "../client/names.ts";
import type { Upstream } from "./upstream.ts";

/** How one kind of thing is named. */
export interface Naming {
  /** The name that it gets if nothing else wants it. */
  plain(upstream: Upstream, original: string): string;
  /** A name that depends on nothing but its server and itself. A later `attempt` gives another. */
  unique(upstream: Upstream, original: string, attempt: number): string;
  couldOwn(upstream: Upstream, name: string): boolean;
  reserved: RegExp;
}

/** How many leading characters of a name are kept when it is shortened. */
const KEPT = 39;
const RESERVED = /^pystreammcp_/i;

/** What the names of a server's tools start with. */
export function stemOf({ prefix }: Upstream): string {
  return prefix === "" ? "" : `${prefix}_`.replace(/[^\w-]/g, "_").slice(0, KEPT);
}

const unreserved = (name: string) => (RESERVED.test(name) ? `x_${name}` : name).slice(0, KEPT);

/** For tools and prompts. */
export const PREFIXED: Naming = {
  plain: ({ prefix }, original) => qualifiedName(prefix, original),
  unique({ name, prefix }, original, attempt) {
    const hash = createHash("sha256").update(JSON.stringify([name, original, attempt]));
    return `${unreserved(qualifiedName(prefix, original))}_${hash.digest("hex").slice(0, 8)}`;
  },
  couldOwn: (upstream, name) => name.startsWith(stemOf(upstream)) || name.startsWith(unreserved(stemOf(upstream))),
  reserved: RESERVED,
};

export interface Owner {
  server: string;
  original: string;
}

export interface Offer<Item> {
  upstream: Upstream;
  /** By their own names. Absent while the server has yet to say what it has. */
  items: ReadonlyMap<string, Item> | undefined;
}

/** Past this many, the names of things that are no longer offered are forgotten. */
const MOST_NAMES = 100_000;

/**
 * Hands out names, and never gives one to a second thing.
 *
 * Of two things that want one name, the one whose server comes first among the offers gets it. While that server has
 * yet to answer, the other goes by its unique name, which stays valid. So the order of answers decides nothing.
 */
export class Names {
  readonly #naming: Naming;
  readonly #owners = new Map<string, Owner>();
  readonly #settled = new Map<string, Map<string, string>>();

  constructor(naming: Naming) {
    this.#naming = naming;
  }

  ownerOf(name: string): Owner | undefined {
    return this.#owners.get(name);
  }

  /** The final name of one of a server's things. */
  nameOf(server: string, original: string): string | undefined {
    return this.#settled.get(server)?.get(original);
  }

  /** Takes over a name from an earlier run, if it is still free. */
  restore(server: string, original: string, name: string): void {
    if (this.#owners.has(name) || this.#naming.reserved.test(name) || this.nameOf(server, original)) return;
    this.#settle(server, original, name);
  }

  /** The current name of everything on offer, in the order given. */
  assign<Item>(offers: readonly Offer<Item>[]): { upstream: Upstream; original: string; item: Item; name: string }[] {
    if (this.#owners.size > MOST_NAMES) this.#forgetAllBut(offers);
    const awaited: Upstream[] = [];
    const passing = new Map<Upstream, Map<string, string>>();
    // The server with the longer prefix wins. The sort is stable, so the order of the config breaks ties.
    for (const { upstream, items } of offers.toSorted((a, b) => b.upstream.prefix.length - a.upstream.prefix.length)) {
      if (!items) awaited.push(upstream);
      const fresh = [...(items?.keys() ?? [])].filter((original) => !this.nameOf(upstream.name, original));
      // A name that needed no cleaning goes before one that was cleaned into it.
      const isClean = (original: string) => Number(/^[\w-]+$/.test(original));
      fresh.sort((a, b) => isClean(b) - isClean(a) || (a < b ? -1 : 1));
      passing.set(upstream, new Map(fresh.map((original) => [original, this.#name(upstream, original, awaited)])));
    }
    return offers.flatMap(({ upstream, items }) =>
      [...(items ?? [])].map(([original, item]) => {
        const name = this.nameOf(upstream.name, original) ?? passing.get(upstream)?.get(original) ?? original;
        return { upstream, original, item, name };
      }),
    );
  }

  #name(upstream: Upstream, original: string, awaited: Upstream[]): string {
    const { name: server } = upstream;
    const plain = this.#naming.plain(upstream, original);
    const isFree = !this.#owners.has(plain) && !this.#naming.reserved.test(plain);
    const isContested = isFree && awaited.some((rival) => this.#naming.couldOwn(rival, plain));
    if (isFree && !isContested) return this.#settle(server, original, plain);
    for (let attempt = 0; ; attempt++) {
      const unique = this.#naming.unique(upstream, original, attempt);
      const owner = this.#owners.get(unique);
      if (owner && (owner.server !== server || owner.original !== original)) continue;
      if (!isContested) return this.#settle(server, original, unique);
      this.#owners.set(unique, { server, original });
      return unique;
    }
  }

  #settle(server: string, original: string, name: string): string {
    this.#owners.set(name, { server, original });
    this.#settled.set(server, (this.#settled.get(server) ?? new Map<string, string>()).set(original, name));
    return name;
  }

  #forgetAllBut(offers: readonly Offer<unknown>[]): void {
    const offered = new Map(offers.map(({ upstream, items }) => [upstream.name, items]));
    for (const [name, { server, original }] of this.#owners) {
      if (offered.get(server)?.has(original)) continue;
      this.#owners.delete(name);
      this.#settled.get(server)?.delete(original);
    }
  }
}
