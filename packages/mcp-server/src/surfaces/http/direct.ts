import { IncomingMessage, ServerResponse } from "node:http";
import { isRecord } from "@pystreammcp/core/internal";
import type { Context } from "hono";

/**
 * Node's own request, if it came straight from our listener. Reading that spares a small call the building of a
 * `Request`, with its `Headers` and stream. A host that mounts the app may have changed the request, so it has none.
 */
export function directRequest({ env }: Context): IncomingMessage | undefined {
  return isRecord(env) && env.direct instanceof IncomingMessage ? env.direct : undefined;
}

/** Node's own reply to a direct request. A header set there spares the building of `Headers`. */
export function directReply(context: Context): ServerResponse | undefined {
  const outgoing: unknown = directRequest(context) && context.env.outgoing;
  return outgoing instanceof ServerResponse && !outgoing.headersSent ? outgoing : undefined;
}

/** `name` must be in lower case. */
export function headerOf(context: Context, name: string): string | undefined {
  const direct = directRequest(context);
  return direct ? direct.headers[name]?.toString() : context.req.header(name);
}
