import * as z from "zod";
import { isLoopback } from "../http/access.ts";
import { routesOf } from "../rest/mount.ts";
import { openApiDocument } from "../rest/openapi.ts";
import { defineRoute } from "../rest/route.ts";
import { toSwagger } from "./swagger.ts";

/** The connector's actions. None needs an agent or an admin. */
const ACTIONS = ["/power-automate/query", "/rpa/query", "/rpa/query/batch", "/n8n/discover", "/expand"];

const baseUrl = z
  .url({ protocol: /^https?$/, abort: true })
  .refine((url) => !new URL(url).host.startsWith("["), "Swagger 2 has no form for an IPv6 address");

export const CONNECTOR_ROUTE = defineRoute({
  id: "powerAutomateConnector",
  method: "GET",
  path: "/power-automate/swagger.json",
  summary: "A Swagger 2 description to import as a connector",
  tag: "automation",
  query: z.object({
    base_url: baseUrl.optional().describe("Where the connector reaches the server. Default: this request's host"),
  }),
  reply: z.object({ swagger: z.literal("2.0") }),
  example: { query: { base_url: "https://mcp.example.com" } },
  async handler({ query, headers, service }) {
    const actions = routesOf(service).filter(({ path }) => ACTIONS.includes(path));
    return toSwagger(openApiDocument(actions), query.base_url ? new URL(query.base_url) : baseOf(headers.get("host")));
  },
});

/** A key travels with every call, so any host but loopback is taken to have TLS. */
function baseOf(host: string | null): URL | undefined {
  if (!host || !baseUrl.safeParse(`http://${host}`).success) return undefined;
  return new URL(`${isLoopback(new URL(`http://${host}`).hostname) ? "http" : "https"}://${host}`);
}
