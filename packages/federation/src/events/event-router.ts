import { createHash } from "node:crypto";
import { type Agent, type CallOptions, MemoryStore, type SharedStore } from "@pystreammcp/core";
import { requireInteger } from "@pystreammcp/core/internal";
import type * as z from "zod";
import type { Orchestrator } from "../orchestrator.ts";
import { within } from "../upstreams/within.ts";
import { Background } from "./background.ts";
import type { EventContext } from "./context.ts";
import type { EngineSettings, EventEngine } from "./engine.ts";
import type { EventReply, subscriptionInput } from "./schemas.ts";
import type { Services } from "./services.ts";

export interface EventRouterOptions {
  /** Holds subscriptions, the outbox, services, retries and invocation ids. Default: memory, which nothing outlasts. */
  store?: SharedStore | undefined;
  /** Routers on one store with the same namespace are replicas of one another. */
  namespace?: string | undefined;
  /** Fits the results of the tools that events call, and expands their handles. Default: one on `store`. */
  agent?: Agent | undefined;
  /** Each a `host` or a `host:port`, where webhooks and services may be, beside the configured servers' origins. */
  allowedHosts?: readonly string[] | undefined;
  /** Tries for each event (default 12), the first wait (1,000 ms), and the events that may wait for a webhook (1,000). */
  delivery?: { maxAttempts?: number; firstDelayMs?: number; maxPending?: number } | undefined;
  /**
   * How often the store is asked for other replicas' changes and for retries that are due. Default 1,000. With no
   * servers and no webhooks there is no timer: a lookup in the orchestrator asks the store, at most this often.
   */
  pollMs?: number | undefined;
  onLog?: ((line: string) => void) | undefined;
}

/** The longest that a lookup waits for a slow store. */
const CATCH_UP_MS = 1000;

/**
 * Makes events act on an `Orchestrator`, and delivers what happens to it to subscribers. Until there is a server,
 * a stored record or a request, it loads none of the code for that, and runs no timer.
 */
export class EventRouter {
  /** Servers and fallbacks that outlast a restart, and reach other replicas. */
  readonly services: Pick<Services, keyof Services> = {
    sync: () => this.#use(({ services }) => services.sync()),
    add: (...args) => this.#use(({ services }) => services.add(...args)),
    register: (...args) => this.#use(({ services }) => services.register(...args)),
    remove: (...args) => this.#use(({ services }) => services.remove(...args)),
    hold: (...args) => this.#use(({ services }) => services.hold(...args)),
    resume: (...args) => this.#use(({ services }) => services.resume(...args)),
    setFallbacks: (...args) => this.#use(({ services }) => services.setFallbacks(...args)),
  };
  readonly #context: EventContext;
  readonly #settings: EngineSettings;
  readonly #pollMs: number;
  readonly #background: Background;
  #loading: Promise<EventEngine> | undefined;
  #engine: EventEngine | undefined;
  /** Set from `start` until `close`. */
  #stopListening: (() => void) | undefined;
  #timer: NodeJS.Timeout | undefined;
  #polling: Promise<void> | undefined;
  #polledAt = 0;
  #catchingUp: Promise<void> | undefined;
  #isClosed = false;

  constructor(orchestrator: Orchestrator, options: EventRouterOptions = {}) {
    const { store = new MemoryStore(), namespace = "", allowedHosts = [], onLog: log = () => {} } = options;
    const { maxAttempts = 12, firstDelayMs = 1000, maxPending = 1000 } = options.delivery ?? {};
    const prefix = `events-${createHash("sha256").update(namespace).digest("hex").slice(0, 16)}`;
    this.#context = { orchestrator, store, prefix, allowedHosts, log };
    this.#pollMs = requireInteger("pollMs", options.pollMs ?? 1000, 1);
    this.#settings = {
      maxPending: requireInteger("delivery.maxPending", maxPending, 1),
      maxAttempts: requireInteger("delivery.maxAttempts", maxAttempts, 1),
      firstDelayMs: requireInteger("delivery.firstDelayMs", firstDelayMs, 1),
      agent: options.agent,
    };
    this.#background = new Background(log, () => this.#updateTimer());
    orchestrator.layers.events = this;
  }

  /** Restores what is stored, and starts to watch and deliver. Never rejects: a store that fails is tried again. */
  async start(): Promise<void> {
    if (this.#stopListening || this.#isClosed) return;
    this.#stopListening = this.#context.orchestrator.on("change", (what) => {
      if (what !== "status") return;
      this.#updateTimer();
      void this.#background.run(() => this.#use((engine) => engine.noteServers()));
    });
    this.#updateTimer();
    await this.#poll();
  }

  /** Stores the events that are still in memory. Call it before the orchestrator's `close`. */
  async close(): Promise<void> {
    this.#isClosed = true;
    this.#stopListening?.();
    this.#stopListening = undefined;
    this.#updateTimer();
    await (await this.#loading)?.close();
    await this.#background.settled();
  }

  /** Takes in at once what other replicas have changed. */
  sync(): Promise<void> {
    return this.#use((engine) => engine.sync());
  }

  /**
   * Acts on `{ event_type, data }`, whose sender the caller has authenticated. When it resolves, the event's effects
   * and the events that it caused are in the store. Throws `invalid_argument` for data of the wrong shape.
   */
  async handle(event: unknown, call: CallOptions = {}): Promise<EventReply> {
    await this.start();
    return this.#use((engine) => engine.handle(event, call));
  }

  /** Adds a webhook for the caller's scope, or replaces the one with that id. */
  async subscribe(webhook: z.input<typeof subscriptionInput>, call: CallOptions = {}) {
    await this.start();
    return this.#use((engine) => engine.subscribe(webhook, call));
  }

  /** Drops its waiting events too. Resolves to whether the caller's scope had such a webhook. */
  unsubscribe(id: string, call: CallOptions = {}): Promise<boolean> {
    return this.#use((engine) => engine.unsubscribe(id, call));
  }

  /** The webhooks of the caller's scope, with how their deliveries stand, and without secrets or headers. */
  subscriptions(call: CallOptions = {}) {
    return this.#use((engine) => engine.subscriptions(call));
  }

  /** How many webhooks all scopes had when the store was last read. */
  get subscriptionCount(): number {
    return this.#engine?.subscriptionCount ?? 0;
  }

  /** What `mcp.health_update` events have said of a server, newest first. */
  healthReports(server: string, count?: number) {
    return this.#use((engine) => engine.healthReports(server, count));
  }

  /** @internal The orchestrator calls this before a lookup. While no timer runs, it polls in the timer's place. */
  catchUp(): Promise<void> | undefined {
    if (!this.#stopListening || this.#timer) return undefined;
    if (!this.#polling && performance.now() - this.#polledAt >= this.#pollMs) {
      this.#catchingUp = within(CATCH_UP_MS, this.#poll());
    }
    return this.#catchingUp;
  }

  #poll(): Promise<void> {
    this.#polling ??= this.#background
      .run(async () => {
        this.#polledAt = performance.now();
        const hasWork = this.#loading || this.#hasServers() || (await this.#hasRecords());
        if (hasWork && !this.#isClosed) await this.#use((engine) => engine.poll());
        this.#background.recovered();
      })
      .finally(() => {
        this.#polling = undefined;
      });
    return this.#polling;
  }

  #hasServers(): boolean {
    return this.#context.orchestrator.port.servers.all().length > 0;
  }

  async #hasRecords(): Promise<boolean> {
    const { store, prefix } = this.#context;
    return (await store.keys("registrations", prefix)).length > 0;
  }

  #updateTimer(): void {
    const isNeeded = this.#hasServers() || this.#engine?.needsPolling || this.#background.hasFailed;
    if (this.#stopListening && isNeeded) {
      this.#timer ??= setInterval(() => this.#poll(), this.#pollMs).unref();
    } else {
      clearInterval(this.#timer);
      this.#timer = undefined;
    }
  }

  async #use<Result>(work: (engine: EventEngine) => Promise<Result>): Promise<Result> {
    this.#loading ??= this.#load();
    const engine = this.#engine ?? (await this.#loading);
    if (this.#stopListening) engine.storeRetries();
    return work(engine).finally(() => this.#updateTimer());
  }

  async #load(): Promise<EventEngine> {
    const wasClosed = this.#isClosed;
    const { EventEngine } = await import("./engine.ts");
    const engine = new EventEngine(this.#context, this.#background, this.#settings);
    // A closed router still answers requests, but must start no deliveries.
    if (wasClosed) await engine.close();
    this.#engine = engine;
    return engine;
  }
}
