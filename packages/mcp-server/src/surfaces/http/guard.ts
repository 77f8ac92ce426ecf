import { IncomingMessage } from "node:http";
import { isRecord } from "@pystreammcp/core/internal";
import type { Context, MiddlewareHandler } from "hono";
import { cors } from "hono/cors";
import { type Access, isLoopback } from "./access.ts";
import { headerOf } from "./direct.ts";
import { HttpError } from "./errors.ts";
import type { AppEnv } from "./service.ts";

const crossOrigin = cors({ origin: (origin) => origin, exposeHeaders: ["Mcp-Session-Id", "Retry-After"], maxAge: 600 });

/** Checks Host, Origin and key, in that order, and puts the client on the context. It refuses with an `HttpError`. */
export function guard(
  current: () => Access,
  isOpen: (path: string) => boolean = () => false,
): MiddlewareHandler<AppEnv> {
  return (context, next) => {
    const access = current();
    const host = headerOf(context, "host") ?? new URL(context.req.url).host;
    if (!access.takesHost(host)) {
      throw new HttpError(403, "foreign_host", "This Host is not the server's. Add it to server.public_hosts.");
    }
    const authenticate = () => {
      const client = access.hasKeys || isLocal(context.env) ? access.clientWith(keyIn(context)) : undefined;
      if (client) context.set("client", client);
      else if (!isOpen(context.req.path)) {
        throw new HttpError(401, "unauthorized", "A valid key is needed, as X-API-Key or as a Bearer token.");
      }
      return next();
    };
    const origin = headerOf(context, "origin");
    if (origin === undefined || access.isOwnOrigin(origin, host)) return authenticate();
    if (access.isListedOrigin(origin)) return crossOrigin(context, authenticate);
    throw new HttpError(403, "foreign_origin", "This Origin may not call the server. Add it to server.origins.");
  };
}

/** A host that mounts the app may listen anywhere. One that does not say who is connected is taken at its word. */
function isLocal(bindings: unknown): boolean {
  const incoming = isRecord(bindings) ? bindings.incoming : undefined;
  const address = incoming instanceof IncomingMessage ? incoming.socket.remoteAddress : undefined;
  return address === undefined || isLoopback(address.replace(/^::ffff:/, ""));
}

function keyIn(context: Context): string | undefined {
  return headerOf(context, "x-api-key") ?? /^Bearer +(\S+)$/i.exec(headerOf(context, "authorization") ?? "")?.[1];
}
