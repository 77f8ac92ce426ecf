import { randomUUID } from "node:crypto";
import type { JSONRPCMessage, Transport, TransportSendOptions } from "@modelcontextprotocol/server";
import type { EventStream } from "./event-stream.ts";

/** The transport of one client of a revision before 2026-07-28, which keeps a session over many requests. */
export abstract class Session implements Transport {
  readonly sessionId = randomUUID();
  onmessage: Transport["onmessage"];
  onclose: Transport["onclose"];
  onerror: Transport["onerror"];
  usedAt = performance.now();
  /** Carries what belongs to no request. */
  protected stream: EventStream | undefined;
  #isClosed = false;

  /** One that is busy does not expire. */
  get isBusy(): boolean {
    return this.stream?.isOpen === true;
  }

  async start(): Promise<void> {}

  async send(message: JSONRPCMessage, _options?: TransportSendOptions): Promise<void> {
    this.stream?.send(JSON.stringify(message));
  }

  keepAlive(): void {
    this.stream?.keepAlive();
  }

  /** Its calls in flight are cancelled. */
  async close(): Promise<void> {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.stream?.end();
    this.onclose?.();
  }
}
