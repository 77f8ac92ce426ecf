import type { SharedStore } from "@pystreammcp/core";
import { isRecord } from "@pystreammcp/core/internal";
import { noteMarkers, type Outcome } from "@pystreammcp/core/internal/calls";
import { scopedKey } from "@pystreammcp/core/internal/store";

const LONGEST_ANSWER = 2 * 1024 * 1024;
/** In the text that the model reads, or as a field. */
const HANDLE = /(?:handle=|"handle":")([0-9a-f]{16})/g;

export interface Shelf {
  /** The key of the client's journal, which lists its answers in the order in which they go. */
  journal: string;
  size: number;
  /** At least the life of any answer on it. */
  maxAgeMs: number;
}

/** A new copy of the answer, if it is there and every handle in it can still be expanded. */
export async function readAnswer(store: SharedStore, scope: string | undefined, key: string) {
  const stored = await store.get("cache", key);
  if (stored === undefined) return undefined;
  const answer: unknown = JSON.parse(stored);
  if (!isOutcome(answer)) return undefined;
  // Reading an original also renews it, as a fresh answer would have.
  for (const handle of new Set(Array.from(stored.matchAll(HANDLE), ([, found = ""]) => found))) {
    if ((await store.get("originals", scopedKey(scope, handle))) === undefined) return undefined;
  }
  await noteMarkers(store, scope, answer.text);
  return answer;
}

export async function writeAnswer(store: SharedStore, shelf: Shelf, key: string, answer: Outcome, ttlMs: number) {
  const stored = JSON.stringify(answer);
  if (stored.length > LONGEST_ANSWER || ttlMs <= 0) return;
  await store.set("cache", key, stored, { ttlMs: Math.min(ttlMs, shelf.maxAgeMs) });
  const dropped = await store.append(shelf.journal, [key], { maxEntries: shelf.size, ttlMs: shelf.maxAgeMs });
  await Promise.all(dropped.filter((old) => old !== key).map((old) => store.delete("cache", old)));
}

function isOutcome(value: unknown): value is Outcome {
  return isRecord(value) && typeof value.text === "string" && isRecord(value.data);
}
