import { messageOf } from "@pystreammcp/core/internal";
import { routingOf } from "../routing/state.ts";
import { type EventContext, LEASE_MS } from "./context.ts";
import type { Outbox } from "./outbox.ts";
import { post } from "./post.ts";
import type { Subscription, Subscriptions } from "./subscriptions.ts";

export interface RetrySettings {
  maxAttempts: number;
  firstDelayMs: number;
}

const LONGEST_DELAY_MS = 600_000;
const LONGEST_WAIT_MS = 24 * 3_600_000;

/** Empties the outbox: each subscription's events in order, by the one replica that holds its lease. */
export class Courier {
  readonly #context: EventContext;
  readonly #subscriptions: Subscriptions;
  readonly #outbox: Outbox;
  readonly #retry: RetrySettings;
  readonly #running = new Map<string, Promise<void>>();
  readonly #closed = new AbortController();

  constructor(context: EventContext, subscriptions: Subscriptions, outbox: Outbox, retry: RetrySettings) {
    this.#context = context;
    this.#subscriptions = subscriptions;
    this.#outbox = outbox;
    this.#retry = retry;
  }

  /** Starts on every queue that has something waiting. A slow receiver holds up only its own. */
  async dispatch(): Promise<void> {
    if (this.#subscriptions.all.length === 0) return;
    for (const queue of await this.#outbox.queues()) {
      if (this.#running.has(queue) || this.#closed.signal.aborted) continue;
      const run = this.#underLease(queue)
        .catch((error) => this.#context.log(`Delivering events failed, and will be tried again: ${messageOf(error)}`))
        .finally(() => this.#running.delete(queue));
      this.#running.set(queue, run);
    }
  }

  /** A delivery that is cut off stays in the outbox. */
  async close(): Promise<void> {
    this.#closed.abort();
    await Promise.all(this.#running.values());
  }

  async #underLease(queue: string): Promise<void> {
    const { store, prefix } = this.#context;
    const lease = `${prefix}:lease:${queue}`;
    const take = (force: boolean) => store.admit(lease, { limit: 1, windowMs: LEASE_MS, force });
    if (!(await take(false)).admitted) return;
    const lost = new AbortController();
    let renewedAt = Date.now();
    const renew = async () => {
      // After a stall, the lease may be another replica's.
      if (Date.now() - renewedAt >= LEASE_MS) return lost.abort();
      await take(true);
      renewedAt = Date.now();
    };
    const renewal = setInterval(() => renew().catch(() => lost.abort()), LEASE_MS / 4).unref();
    try {
      await this.#drain(queue, AbortSignal.any([this.#closed.signal, lost.signal]));
    } finally {
      clearInterval(renewal);
      if (!lost.signal.aborted) await store.release(lease);
    }
  }

  async #drain(queue: string, signal: AbortSignal): Promise<void> {
    for (let keys = await this.#outbox.keys(queue); keys.length > 0; keys = await this.#outbox.keys(queue)) {
      for (const key of keys) {
        // It may have been deleted or corrected on another replica.
        await this.#subscriptions.refresh();
        const subscription = this.#subscriptions.all.find((each) => each.queue === queue);
        if (!subscription) return this.#outbox.clear(queue);
        if (signal.aborted || !(await this.#settle(subscription, key, signal))) return;
      }
    }
  }

  /** Resolves to whether the event has left the outbox, so that the next may go. */
  async #settle(subscription: Subscription, key: string, signal: AbortSignal): Promise<boolean> {
    const entry = await this.#outbox.read(key);
    if (!entry || entry.dueAt > Date.now()) return false;
    if (Date.now() - entry.createdAt > LONGEST_WAIT_MS) {
      await this.#outbox.giveUp(subscription, key, entry, "It waited for more than 24 hours.");
      return true;
    }
    const { orchestrator, allowedHosts } = this.#context;
    const permit = (address: string) => routingOf(orchestrator).registered.permitted(address, allowedHosts);
    const refusal = await post(subscription, entry, permit, signal);
    if (!refusal) {
      await this.#outbox.delivered(subscription, key);
      return true;
    }
    if (signal.aborted) return false;
    const tried = { ...entry, attempts: entry.attempts + 1, error: refusal.reason };
    if (refusal.isFinal || tried.attempts >= this.#retry.maxAttempts) {
      await this.#outbox.giveUp(subscription, key, tried, refusal.reason);
      return true;
    }
    const backoffMs = this.#retry.firstDelayMs * 2 ** entry.attempts * (1 + Math.random() / 4);
    const delayMs = Math.min(Math.max(backoffMs, refusal.retryAfterMs ?? 0), LONGEST_DELAY_MS);
    await this.#outbox.save(key, { ...tried, dueAt: Date.now() + delayMs });
    return false;
  }
}
