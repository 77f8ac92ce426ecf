import type { IncomingMessage, ServerResponse } from "node:http";
import { PyStreamMCPError } from "@pystreammcp/core/internal";

export interface CreateAppOptions {
  /** The config file. Default: `./pystreammcp.toml`, if it is there. */
  config?: string;
  /** Files, folders and globs to search, as on the command line. */
  paths?: readonly string[];
  /** The prefix that requests still have when they arrive, such as `/context`. Express and Hono's `mount` remove theirs. */
  basePath?: string;
}

/** The shared server without a port of its own. */
export interface MountableApp {
  /** For Hono, and any other host that speaks `Request` and `Response`. */
  fetch(request: Request, bindings?: object): Promise<Response>;
  /** For `node:http` and Express. */
  listener(request: IncomingMessage, response: ServerResponse): Promise<void>;
  /** Finishes the calls in flight, then ends the sessions, the upstream servers and the store. */
  close(): Promise<void>;
}

/** Everything that `pystreammcp server` serves, with the same guards, to mount in a web app of your own. */
export async function createApp(options: CreateAppOptions = {}): Promise<MountableApp> {
  const { config, paths = [], basePath = "" } = options;
  if (!/^(?:\/[^/?#]+)*\/?$/.test(basePath)) {
    throw new PyStreamMCPError("invalid_argument", `basePath must be a path such as /context; got "${basePath}".`);
  }
  // A program that only serves stdio does not pay for these.
  const [{ getRequestListener }, { resolveSettings }, { Service }, { openApp }] = await Promise.all([
    import("@hono/node-server"),
    import("../../config/settings.ts"),
    import("../http/service.ts"),
    import("../server/start.ts"),
  ]);
  const service = new Service(await resolveSettings({ config, paths: [...paths], agentId: "server", serves: true }));
  const app = await openApp(service, async (built) => built, basePath.replace(/\/$/, ""));
  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  return {
    fetch: async (request, bindings) => app.fetch(request, bindings),
    listener: (request, response) => listener(withReadBody(request), response),
    close: () => service.close(),
  };
}

/** A body parser ahead of us has emptied the stream. Hono takes `rawBody` in its place. */
function withReadBody(request: IncomingMessage): IncomingMessage {
  if (!request.readableEnded || !("body" in request) || "rawBody" in request) return request;
  const { body = "" } = request;
  const rawBody = Buffer.isBuffer(body) ? body : Buffer.from(typeof body === "string" ? body : JSON.stringify(body));
  return Object.assign(request, { rawBody });
}
