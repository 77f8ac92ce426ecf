import { nonEmptyText } from "@pystreammcp/core/internal/operations";
import * as z from "zod";
import { HttpError } from "../http/errors.ts";
import type { Service } from "../http/service.ts";
import { mountRoutes } from "../rest/mount.ts";
import { defineRoute } from "../rest/route.ts";
import type { App } from "../server/app.ts";
import { callDetail } from "./call-detail.ts";
import { mountPage } from "./page.ts";
import { buildReport } from "./report.ts";
import { callDetailSchema, RANGES, reportSchema, trialSchema } from "./schema.ts";

const tag = "Dashboard";

const ROUTES = [
  defineRoute({
    id: "getDashboard",
    method: "GET",
    path: "/dashboard/data",
    summary: "Savings, health, recent calls and advice: a client's own, or the totals for an admin",
    tag,
    query: z.object({ range: z.enum(RANGES).default("7d") }),
    reply: reportSchema,
    handler: ({ query: { range }, client: { scope, admin }, service: { project } }) =>
      buildReport(project.usage, { range, scope, admin, servers: project.orchestrator.servers() }),
  }),
  defineRoute({
    id: "getDashboardCall",
    method: "GET",
    path: "/dashboard/calls/{id}",
    summary: "What one of the client's own recent calls kept and cut, and why",
    tag,
    params: z.object({ id: z.string() }),
    reply: callDetailSchema,
    async handler({ params, client, service }) {
      const detail = await callDetail(service.project.usage, client.scope, params.id);
      if (!detail) throw new HttpError(404, "unknown_call", "This is not one of your recent calls.");
      return detail;
    },
  }),
  defineRoute({
    id: "tryQuestion",
    method: "POST",
    path: "/dashboard/try",
    summary: 'Runs a query as the agent "dashboard"',
    tag,
    body: z.object({ text: nonEmptyText, max_tokens: z.int().min(1).optional() }),
    reply: trialSchema,
    example: { body: { text: "how are refunds approved?" } },
    async handler({ body, client, signal, service }) {
      const origin = { surface: "rest", agentId: "dashboard", client } as const;
      const result = await service.gateway.callTool("pystreammcp_query", body, { scope: client.scope, signal }, origin);
      return trialSchema.parse({ ...result.data, text: result.isError ? "" : result.text });
    },
  }),
];

export function mountDashboard(app: App, service: Service): void {
  mountPage(app);
  app.use("/dashboard/*", async (context, next) => {
    await next();
    context.header("Cache-Control", "no-store");
  });
  mountRoutes(app, service, ROUTES);
}
