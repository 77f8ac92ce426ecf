import * as z from "zod";
import { processWide } from "../process-wide.ts";
import type { Store } from "../store/store.ts";
import type { Figures } from "./figures.ts";

/** Hashes of words that a source was asked about, and whether its answer had each. The latest come last. */
export type Holdings = [hash: number, held: boolean][];

/** One call that reached a source or a tool. */
export interface Observation {
  succeeded: boolean;
  latencyMs: number;
  tokens: number;
  holdings?: Holdings | undefined;
}

export interface Estimate extends Figures {
  /** How many recent calls stand behind it. At 0, its figures are configured or from a catalogue. */
  calls: number;
}

const amount = z.number().min(0);
const tallySchema = z.object({
  calls: amount,
  successes: amount,
  totalMs: amount,
  tokens: amount,
  at: amount,
  holdings: z.array(z.tuple([z.number(), z.boolean()])),
});
const savedSchema = z.array(z.tuple([z.string(), tallySchema]));
type Tally = z.output<typeof tallySchema>;

const KEY = "planner:experience:1";
const SAVE_AFTER_MS = 10_000;
/** A store that hangs must not hold up a question or an exit. */
const STORE_PATIENCE_MS = 1000;
const MOST_ENTRIES = 2000;
const MOST_HOLDINGS = 200;
/** Older calls fade, so that a source that mends is noticed, and one that was given up on is tried again. */
const MOST_CALLS = 20;
const HALF_LIFE_MS = 24 * 60 * 60 * 1000;
const FORGOTTEN_BELOW = 0.25;
/** A prior counts as this many calls. */
const PRIOR_CALLS = 2;

/** The latency, success and result size of sources and tools, learned from use and saved in batches. */
export class Experience {
  readonly #store: Store | undefined;
  #known = new Map<string, Tally>();
  #unsaved = new Map<string, Tally>();
  #loading: Promise<void> | undefined;
  #saving = Promise.resolve();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(store?: Store) {
    this.#store = store;
  }

  /** Reads, once, what earlier processes learned. */
  load(): Promise<void> {
    this.#loading ??= patiently(this.#read().then((saved) => this.#adopt(saved)));
    return this.#loading;
  }

  record(key: string, { succeeded, latencyMs, tokens, holdings = [] }: Observation): void {
    const at = Date.now();
    const call = {
      calls: 1,
      successes: Number(succeeded),
      totalMs: latencyMs,
      tokens: succeeded ? tokens : 0,
      at,
      holdings,
    };
    addTo(this.#known, key, call);
    if (!this.#store) return;
    addTo(this.#unsaved, key, call);
    if (this.#timer !== undefined) return;
    this.#timer = setTimeout(() => void this.save(), SAVE_AFTER_MS);
    unref(this.#timer);
  }

  /** What is remembered of these words in a source's answers. */
  holdings(key: string, words: ReadonlyMap<number, unknown>): Holdings {
    return this.#recent(key)?.holdings.filter(([hash]) => words.has(hash)) ?? [];
  }

  /** The means of recent calls, with no prior. */
  measured(key: string): Estimate {
    const tally = this.#recent(key);
    if (!tally) return { calls: 0 };
    const { calls, successes, totalMs, tokens } = tally;
    const size = successes > 0 ? tokens / successes : undefined;
    return { calls, latencyMs: totalMs / calls, successRate: successes / calls, tokens: size };
  }

  /** What is measured, weighed against `prior`. One failure does not write a source off. */
  estimate(key: string, prior: Figures = {}): Estimate {
    const { calls, ...measured } = this.measured(key);
    if (calls === 0) return { ...prior, calls };
    const blend = (expected: number | undefined, seen: number | undefined, digits = 0) => {
      const both = expected !== undefined && seen !== undefined;
      const value = both ? (expected * PRIOR_CALLS + seen * calls) / (PRIOR_CALLS + calls) : (seen ?? expected);
      return value === undefined ? undefined : Number(value.toFixed(digits));
    };
    return {
      ...prior,
      latencyMs: blend(prior.latencyMs, measured.latencyMs),
      tokens: blend(prior.tokens, measured.tokens),
      successRate: blend(prior.successRate ?? 1, measured.successRate, 2),
      calls: Math.max(1, Math.round(calls)),
    };
  }

  /** Adds the unsaved calls to what the store holds by now, so that processes learn together. Never rejects. */
  save(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#saving = this.#saving.then(() => patiently(this.#write()));
    return this.#saving;
  }

  async #write(): Promise<void> {
    if (this.#unsaved.size === 0) return;
    const saved = await this.#read();
    const batch = this.#unsaved;
    this.#unsaved = new Map();
    for (const [key, tally] of batch) addTo(saved, key, tally);
    const json = JSON.stringify([...saved]);
    this.#adopt(saved);
    await this.#store?.set("cache", KEY, json).catch(() => {
      for (const [key, tally] of batch) addTo(this.#unsaved, key, tally);
    });
  }

  async #read(): Promise<Map<string, Tally>> {
    const json = await this.#store?.get("cache", KEY);
    try {
      return new Map(savedSchema.parse(JSON.parse(json ?? "[]")));
    } catch {
      // A damaged record is learned anew.
      return new Map();
    }
  }

  #adopt(saved: Map<string, Tally>): void {
    if (!this.#store) return;
    for (const [key, tally] of this.#unsaved) addTo(saved, key, tally);
    this.#known = saved;
  }

  #recent(key: string): Tally | undefined {
    const tally = this.#known.get(key);
    const recent = tally && faded(tally, Date.now());
    return recent && recent.calls >= FORGOTTEN_BELOW ? recent : undefined;
  }
}

const byStore = processWide("experience", () => new WeakMap<Store, Experience>());

/** One for each store, so that an agent and an orchestrator that share it write one record. */
export function experienceOf(store: Store | undefined): Experience {
  const experience = (store && byStore.get(store)) ?? new Experience(store);
  if (store) byStore.set(store, experience);
  return experience;
}

export function toolKey(name: string): string {
  return `tool ${name}`;
}

/** Projects share a store, and many call a source "docs". The description tells them apart. */
export function sourceKey({ name, description }: { name: string; description: string }): string {
  return `source ${name} ${shortHash(description)}`;
}

export function shortHash(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  return hash;
}

function scaled({ calls, successes, totalMs, tokens, at, holdings }: Tally, by: number): Tally {
  return { calls: calls * by, successes: successes * by, totalMs: totalMs * by, tokens: tokens * by, at, holdings };
}

/** By whole hours, so that the figures hold still from one question to the next. */
function faded(tally: Tally, now: number): Tally {
  const hours = Math.max(0, Math.floor(now / 3_600_000) - Math.floor(tally.at / 3_600_000));
  return scaled(tally, 0.5 ** ((hours * 3_600_000) / HALF_LIFE_MS));
}

function renewed(old: Holdings, latest: Holdings): Holdings {
  // A tool's call has none, and its reply waits for this.
  if (latest.length === 0) return old;
  const hashes = new Set(latest.map(([hash]) => hash));
  return [...old.filter(([hash]) => !hashes.has(hash)), ...latest].slice(-MOST_HOLDINGS);
}

function addTo(tallies: Map<string, Tally>, key: string, more: Tally): void {
  const before = tallies.get(key);
  const at = Math.max(more.at, before?.at ?? 0);
  const sum = faded(more, at);
  if (before) {
    const old = faded(before, at);
    const kept = scaled(old, Math.min(1, Math.max(0, MOST_CALLS - sum.calls) / (old.calls || 1)));
    for (const field of ["calls", "successes", "totalMs", "tokens"] as const) sum[field] += kept[field];
    sum.holdings = renewed(old.holdings, more.holdings);
  }
  // Re-inserting keeps the entry that was used longest ago first.
  tallies.delete(key);
  sum.at = at;
  tallies.set(key, sum);
  for (const oldest of tallies.keys()) {
    if (tallies.size <= MOST_ENTRIES) break;
    tallies.delete(oldest);
  }
}

/** The planner works without its saved figures, so a store that fails or hangs is not waited for. */
function patiently(work: Promise<void>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, STORE_PATIENCE_MS);
    const done = () => resolve(clearTimeout(timer));
    work.then(done, done);
  });
}

/** Node's timers keep a process alive. Those of edge runtimes are plain numbers. */
function unref(timer: unknown): void {
  if (typeof timer === "object" && timer && "unref" in timer && typeof timer.unref === "function") timer.unref();
}
