import { PyStreamMCPError, type Store } from "@pystreammcp/core";
import { isRecord, messageOf } from "@pystreammcp/core/internal";
import { hashText } from "@pystreammcp/core/internal/store";
import type { Payload, PayloadHandle } from "./types.ts";

// Room for a result at the default budget, and far below the 256 KB at which Temporal warns.
const MOST_INLINE_BYTES = 64 * 1024;

// Keys of originals start with a scope, so no `expand` can reach these.
const keyOf = (name: string) => `temporal:${name}`;

function storeFailed(cause: unknown): never {
  if (PyStreamMCPError.isInstance(cause)) throw cause;
  throw new PyStreamMCPError("store_failed", `The shared store failed: ${messageOf(cause)}`, { cause });
}

export async function save(store: Store, name: string, value: unknown): Promise<void> {
  await store.set("originals", keyOf(name), JSON.stringify(value)).catch(storeFailed);
}

export async function find<Value>(store: Store, name: string): Promise<Value | undefined> {
  const json = await store.get("originals", keyOf(name)).catch(storeFailed);
  return json === undefined ? undefined : JSON.parse(json);
}

export async function load<Value>(store: Store, name: string): Promise<Value> {
  const value = await find<Value>(store, name);
  if (value !== undefined) return value;
  throw new PyStreamMCPError(
    "unknown_handle",
    `"${name}" is not in the store. The client and every worker need the same store, with room for the work in hand.`,
  );
}

/** The value itself if it is small, and otherwise a handle to it in the store. */
export async function toPayload<Value>(store: Store, value: Value): Promise<Payload<Value>> {
  const json = JSON.stringify(value) ?? "";
  if (Buffer.byteLength(json) <= MOST_INLINE_BYTES && !isHandle(value)) return value;
  const payloadHandle = await hashText(json);
  await store.set("originals", keyOf(`payload:${payloadHandle}`), json).catch(storeFailed);
  return { payloadHandle };
}

/** The value that a payload is, or stands for. */
export async function fromPayload<Value>(store: Store, payload: Payload<Value>): Promise<Value> {
  return isHandle(payload) ? load<Value>(store, `payload:${payload.payloadHandle}`) : payload;
}

function isHandle(value: unknown): value is PayloadHandle {
  return isRecord(value) && typeof value.payloadHandle === "string" && Object.keys(value).length === 1;
}
