import { randomUUID } from "node:crypto";
import * as z from "zod";
import type { CallRecord } from "../upstreams/types.ts";
import { rounded } from "../wire/fields.ts";
import { type EventContext, inTurn } from "./context.ts";
import { alertsOf, HealthWindow } from "./health.ts";
import type { Outbox } from "./outbox.ts";
import type { EventType } from "./schemas.ts";
import { parseStored } from "./shared-records.ts";
import { type Subscriptions, wants } from "./subscriptions.ts";

type Standing = "up" | "down" | "gone";

const announcement = z.object({ standing: z.string(), id: z.string() });
const CALL_EVENTS: EventType[] = ["tool.invoked", "tool.result", "mcp.health_update"];
const CLAIM_MS = 5000;

/** Turns what happens to the orchestrator into events in the outbox. */
export class Observer {
  readonly #context: EventContext;
  readonly #subscriptions: Subscriptions;
  readonly #outbox: Outbox;
  readonly #onAdded: () => void;
  readonly #standings = new Map<string, Standing>();
  readonly #windows = new Map<string, HealthWindow>();
  readonly #inTurn = inTurn();
  #stopListening: (() => void) | undefined;

  constructor(context: EventContext, subscriptions: Subscriptions, outbox: Outbox, onAdded: () => void) {
    this.#context = context;
    this.#subscriptions = subscriptions;
    this.#outbox = outbox;
    this.#onAdded = onAdded;
  }

  /** Listens to calls only while a subscription wants them, so that they cost nothing otherwise. */
  followSubscriptions(): void {
    if (!this.#subscriptions.all.some((each) => CALL_EVENTS.some((type) => wants(each, type)))) this.close();
    else this.#stopListening ??= this.#context.orchestrator.on("call", (record) => this.#called(record));
  }

  close(): void {
    this.#stopListening?.();
    this.#stopListening = undefined;
    this.#windows.clear();
  }

  /** Announces each server that has come up, gone down or left since the last look. */
  noteServers(): Promise<void> {
    const servers = this.#context.orchestrator.servers();
    return this.#inTurn(async () => {
      for (const { name, status, endpoint, toolCount, error } of servers) {
        if (status === "starting") continue;
        if (status === "unavailable") await this.#announce(name, "down", { reason: error, is_temporary: true });
        else await this.#announce(name, "up", { endpoint, tool_count: toolCount });
      }
      for (const name of this.#standings.keys()) {
        if (servers.some((server) => server.name === name)) continue;
        await this.#announce(name, "gone", { reason: "It was removed.", is_temporary: false });
        this.#standings.delete(name);
        this.#windows.delete(name);
      }
    });
  }

  /** Every replica sees the change. The store has what was announced last, and only one may announce the next. */
  async #announce(project_name: string, standing: Standing, data: object): Promise<void> {
    if (this.#standings.get(project_name) === standing) return;
    const { store, prefix } = this.#context;
    const key = `${prefix}:standing:${project_name}`;
    const last = parseStored(announcement, await store.get("registrations", key));
    if (last?.standing !== standing) {
      const { admitted } = await store.admit(`${key}:${last?.id}:${standing}`, { limit: 1, windowMs: CLAIM_MS });
      // The next look finds it announced, or takes over from a replica that died.
      if (!admitted) return;
      await this.#subscriptions.refresh();
      this.#outbox.add(standing === "up" ? "mcp.available" : "mcp.unavailable", { project_name, ...data });
      await this.#outbox.flush();
      const lifetime = standing === "gone" ? { ttlMs: 3_600_000 } : {};
      await store.set("registrations", key, JSON.stringify({ standing, id: randomUUID() }), lifetime);
      this.#onAdded();
    }
    this.#standings.set(project_name, standing);
  }

  #called(record: CallRecord): void {
    const { server: project_name, tool: tool_name, scope, outcome, cached } = record;
    const added: boolean[] = [];
    // The router itself reports a call that an event asked for, with its result.
    if (record.invocationId === undefined) {
      const about = { invocation_id: randomUUID(), tool_name, project_name };
      const status = outcome === "success" ? "success" : "error";
      const result = { status, outcome, cached, duration_ms: rounded(record.durationMs), characters: record.size };
      added.push(
        this.#outbox.add("tool.invoked", { ...about, started_at: new Date(record.startedAt).toISOString() }, scope),
        this.#outbox.add("tool.result", { ...about, result }, scope),
      );
    }
    const window = this.#windows.get(project_name) ?? new HealthWindow();
    this.#windows.set(project_name, window);
    const metrics = window.add(record);
    if (metrics)
      added.push(this.#outbox.add("mcp.health_update", { project_name, metrics, alerts: alertsOf(metrics) }));
    if (added.includes(true)) this.#onAdded();
  }
}
