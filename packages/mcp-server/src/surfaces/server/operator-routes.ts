import { messageOf, PyStreamMCPError } from "@pystreammcp/core/internal";
import type { Context } from "hono";
import * as z from "zod";
import { observerOf } from "../../stages/observe/observer.ts";
import { HttpError } from "../http/errors.ts";
import type { AppEnv, Service } from "../http/service.ts";
import { mountRoutes, needsAdmin } from "../rest/mount.ts";
import { defineRoute } from "../rest/route.ts";
import type { App } from "./app.ts";
import { healthRoutes } from "./health.ts";
import { reloadConfig } from "./reload.ts";

const names = z.array(z.string());
const changes = z.object({ added: names, changed: names, removed: names });

const reload = defineRoute({
  id: "reloadConfig",
  method: "POST",
  path: "/admin/reload",
  summary: "Read the config file again, on the replica that takes this request",
  tag: "operations",
  access: "admin",
  reply: z.object({ status: z.literal("success"), servers: changes, sources: changes, needs_restart: names }),
  async handler({ service }) {
    try {
      return { status: "success" as const, ...(await reloadConfig(service)) };
    } catch (error) {
      if (!PyStreamMCPError.isInstance(error) || error.code === "server_unavailable") throw error;
      throw new HttpError(400, "invalid_config", `The old config stays. ${messageOf(error)}`);
    }
  },
});

/** Health, readiness, reload and Prometheus. It goes before REST, which answers `/metrics` in JSON. */
export async function mountOperations(app: App, service: Service): Promise<void> {
  mountRoutes(app, service, [...healthRoutes(service), reload]);
  const { metrics } = await observerOf(service);
  if (!metrics) return;
  const scrape = async (context: Context<AppEnv>) => {
    // The figures are of all clients together, and name tools that a key may not be allowed to know.
    if (!context.get("client").admin) throw needsAdmin("Prometheus' format");
    return new Response(await metrics.text(), { headers: { "Content-Type": metrics.contentType, Vary: "Accept" } });
  };
  app.get("/metrics/prometheus", scrape);
  app.get("/metrics", (context, next) => (isScraper(context.req.header("accept")) ? scrape(context) : next()));
}

/** Some JSON clients, such as axios, also list text/plain. */
function isScraper(accept = ""): boolean {
  return /text\/plain|application\/openmetrics-text/i.test(accept) && !/application\/json/i.test(accept);
}
