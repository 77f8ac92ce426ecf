import type { JSONRPCMessage, McpServerFactory, RequestId } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { LineTransport } from "./line-transport.ts";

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
  let listId: RequestId | undefined;
  let awaitsList = true;
  const transport = new LineTransport(process.stdin, process.stdout, {
    received(message) {
      if ("id" in message && "method" in message && message.method === "tools/list") listId ??= message.id;
      onMessage?.(message);
    },
    sent(message) {
      if (!awaitsList || listId === undefined || "method" in message || message.id !== listId) return;
      awaitsList = false;
      if (onListed) setImmediate(onListed);
    },
  });
  const connection = serveStdio(factory, { transport, onerror: onError });
  const stop = () => void transport.close();
  signal?.addEventListener("abort", stop);
  if (signal?.aborted) stop();
  await transport.closed;
  signal?.removeEventListener("abort", stop);
  await connection.close();
}
