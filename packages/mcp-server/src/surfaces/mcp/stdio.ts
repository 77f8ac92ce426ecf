import { pipeline } from "node:stream";
import {
  INVALID_REQUEST,
  type JSONRPCMessage,
  type McpServerFactory,
  type RequestId,
} from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { MAX_INPUT_LENGTH } from "@pystreammcp/core/internal";
import { limitMessages } from "@pystreammcp/federation/internal/lines";

/** Room for the largest text that is accepted, with its JSON escapes. */
const MAX_MESSAGE_BYTES = 2 * MAX_INPUT_LENGTH;

export interface StdioOptions {
  onError(error: Error): void;
  /** Sees each message that arrives, even one that the SDK answers without asking the server. */
  onMessage?(message: JSONRPCMessage): void;
  /** Called when the first `tools/list` has been answered. */
  onListed?(): void;
  signal?: AbortSignal | undefined;
}

/** Serves old and current protocol revisions on stdin and stdout, until either closes or `signal` aborts. */
export async function serveUntilClosed(factory: McpServerFactory, options: StdioOptions): Promise<void> {
  const { onError, onMessage, onListed, signal } = options;
  const messages = limitMessages(MAX_MESSAGE_BYTES, (id) => {
    const message = `The message is over the limit of ${MAX_MESSAGE_BYTES} bytes. Pass a long text by its path.`;
    transport.send({ jsonrpc: "2.0", id, error: { code: INVALID_REQUEST, message } }).catch(onError);
  });
  // At its own limit the transport would close the connection, so the limit is kept ahead of it.
  const transport = new Transport(messages, process.stdout, { maxBufferSize: Number.POSITIVE_INFINITY });
  // Each reply that waits for a full pipe holds a listener.
  process.stdout.setMaxListeners(0);
  const connection = serveStdio(factory, { transport, onerror: onError });
  const { onmessage, onclose } = transport;
  let awaitsList = onListed !== undefined;
  transport.onmessage = (message) => {
    if (onListed && awaitsList && "id" in message && "method" in message && message.method === "tools/list") {
      awaitsList = false;
      transport.afterReply(message.id, onListed);
    }
    onMessage?.(message);
    onmessage?.(message);
  };
  transport.onclose = () => {
    onclose?.();
    messages.destroy();
  };
  const stop = () => messages.destroy();
  signal?.addEventListener("abort", stop);
  if (signal?.aborted) stop();
  await new Promise((resolve) => pipeline(process.stdin, messages, () => {}).once("close", resolve));
  signal?.removeEventListener("abort", stop);
  await connection.close();
}

class Transport extends StdioServerTransport {
  #awaited: { id: RequestId; callback(): void } | undefined;

  afterReply(id: RequestId, callback: () => void): void {
    this.#awaited = { id, callback };
  }

  override async send(message: JSONRPCMessage): Promise<void> {
    const awaited = !("method" in message) && message.id === this.#awaited?.id ? this.#awaited : undefined;
    if (awaited) this.#awaited = undefined;
    await super.send(message);
    if (awaited) setImmediate(awaited.callback);
  }
}
