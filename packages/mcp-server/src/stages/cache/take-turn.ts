import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { SharedStore } from "@pystreammcp/core";
import { untilAborted } from "@pystreammcp/core/internal";
import type { Outcome } from "@pystreammcp/core/internal/calls";

/** A process that was killed holds up the others for this long. */
const LEASE_MS = 15_000;
const RENEWAL_MS = 2000;
const POLL_MS = 200;

export interface Turn {
  /** What another process answered in the meantime. */
  stored?: Outcome | undefined;
  /** Lets the next process go, once the answer has been stored or has failed. */
  release?(): Promise<void>;
}

/** Waits until another process has stored the answer, or until none is working on it. */
export async function takeTurn(
  store: SharedStore,
  key: string,
  read: () => Promise<Outcome | undefined>,
  signal: AbortSignal | undefined,
): Promise<Turn> {
  const roundKey = `round:${key}`;
  const window = { limit: 1, windowMs: LEASE_MS };
  for (;;) {
    // A window cannot be emptied, so a release starts a new round. It is read first, lest an answer be missed.
    const lease = `lease:${key}:${(await store.get("cache", roundKey)) ?? ""}`;
    const stored = await read();
    if (stored) return { stored };
    if ((await store.admit(lease, window)).admitted) {
      const renew = () => store.admit(lease, { ...window, force: true }).catch(() => {});
      const timer = setInterval(renew, RENEWAL_MS).unref();
      return {
        async release() {
          clearInterval(timer);
          // It outlives any run of the next round, or that round's lease would be lost.
          await store.set("cache", roundKey, randomUUID(), { ttlMs: 3_600_000 }).catch(() => {});
        },
      };
    }
    await untilAborted(signal, () => sleep(POLL_MS));
  }
}
