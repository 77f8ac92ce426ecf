import { messageOf } from "@pystreammcp/core/internal";
import { errorResponse } from "../http/errors.ts";
import type { RestRequest } from "./calls.ts";

const KEEP_ALIVE_MS = 15_000;
const HEADERS = { "Content-Type": "text/event-stream", "Cache-Control": "no-store", "X-Accel-Buffering": "no" };

/**
 * Server-sent events from `produce`, whose signal is aborted when the caller leaves. The reply starts with the first
 * event, so a refusal before it has its own status. A failure after it is an `error` event.
 */
export function eventStream<Event extends { type: string }>(
  { service, signal }: RestRequest,
  produce: (send: (event: Event) => void, signal: AbortSignal) => Promise<void>,
): Promise<Response> {
  const left = new AbortController();
  return new Promise((resolve, reject) => {
    let keepAlive: NodeJS.Timeout | undefined;
    const body = new ReadableStream<Uint8Array>({
      start(stream) {
        const write = (text: string) => left.signal.aborted || stream.enqueue(Buffer.from(text));
        function send(event: { type: string }): void {
          write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
          keepAlive ??= begin(() => write(":\n\n"));
        }
        async function fail(error: unknown): Promise<void> {
          if (!keepAlive) return reject(error);
          if (left.signal.aborted || signal.aborted) return;
          const response = errorResponse(error);
          if (response.status === 500) service.log("error", messageOf(error));
          send(Object.assign({ type: "error" }, await response.json()));
        }
        void Promise.resolve()
          .then(() => produce(send, AbortSignal.any([signal, left.signal])))
          .catch(fail)
          .finally(() => {
            clearInterval(keepAlive);
            if (!left.signal.aborted) stream.close();
          });
      },
      cancel: () => left.abort(),
    });
    /** A proxy ends a connection that stays silent while a slow source works. */
    function begin(ping: () => void): NodeJS.Timeout {
      resolve(new Response(body, { headers: HEADERS }));
      return setInterval(ping, KEEP_ALIVE_MS).unref();
    }
  });
}
