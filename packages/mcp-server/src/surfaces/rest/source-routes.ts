import { PyStreamMCPError } from "@pystreammcp/core/internal";
import { warningsToWire } from "@pystreammcp/core/internal/calls";
import { defineOperation, discoverOutput, nonEmptyText } from "@pystreammcp/core/internal/operations";
import * as z from "zod";
import { isConfigured } from "../../features/sources/registrations.ts";
import { HttpError } from "../http/errors.ts";
import { agentBody, callOperation, type RestRequest, replyOf, requireAgent } from "./calls.ts";
import { needsAdmin } from "./mount.ts";
import type { Operations } from "./operations.ts";
import { defineRoute, type Route, success } from "./route.ts";

const named = z.object({ ...success.shape, name: z.string() });

const sourceName = z.object({ name: nonEmptyText.max(200) });

const listedSource = z.object({
  name: z.string(),
  type: z.string(),
  tags: z.array(z.string()),
  description: z.string(),
  configured: z.boolean().describe("Whether it comes from the config, and so cannot be replaced or deleted"),
});

/** A list that lacked what the store holds would read as complete, so that fails. */
async function visibleSources({ service: { project }, client: { scope } }: RestRequest) {
  const warnings = await project.registrations.load(scope);
  const failed = warnings.find(({ code }) => code === "store_failed");
  if (failed) throw new PyStreamMCPError("store_failed", failed.message);
  return { sources: project.agent.registry.listSources({ scope }), warnings };
}

/** The client's own source goes first. One that was registered without a key is everyone's. */
async function deleteSource(caller: RestRequest, name: string): Promise<void> {
  const { service, client } = caller;
  const { registrations } = service.project;
  if (await registrations.delete(name, client.scope)) return;
  const entry = (await visibleSources(caller)).sources.find((source) => source.name === name);
  if (entry && isConfigured(entry)) {
    throw new HttpError(400, "invalid_argument", `"${name}" is a configured source. Remove it from the config.`);
  }
  if (entry && !client.admin) throw needsAdmin("Deleting a source that all clients share");
  if (client.admin && (await registrations.delete(name))) return;
  throw new HttpError(404, "unknown_source", `Source "${name}" not found. GET /sources lists them.`);
}

/** An operation that no model is offered, so that a key's tools, its limits and the logs cover deleting too. */
function deletion(caller: RestRequest) {
  return defineOperation({
    name: "pystreammcp_delete_source",
    description: "Delete a registered source.",
    input: sourceName,
    output: named,
    annotations: { readOnlyHint: false, destructiveHint: true },
    async handler({ name }) {
      await deleteSource(caller, name);
      return { data: { ...success.fields, name } };
    },
  });
}

export function sourceRoutes({ registerSource, discover }: Operations): Route[] {
  return [
    defineRoute({
      id: "registerSource",
      method: "POST",
      path: "/sources",
      summary: "Add a lasting source, or replace the one of that name",
      tag: "sources",
      body: registerSource.input,
      reply: named,
      example: {
        body: { name: "policy", description: "refund policy", content: "The finance lead approves a large refund." },
      },
      handler: async (request) => replyOf(named, await callOperation(request, registerSource, request.body)),
    }),
    defineRoute({
      id: "listSources",
      method: "GET",
      path: "/sources",
      summary: "List the sources that the client can draw on",
      tag: "sources",
      reply: z.object({ ...success.shape, sources: z.array(listedSource), warnings: discoverOutput.shape.warnings }),
      async handler(request) {
        const { sources, warnings } = await visibleSources(request);
        const listed = sources.map((entry) => listedSource.parse({ ...entry, configured: isConfigured(entry) }));
        return { ...success.fields, sources: listed, warnings: warningsToWire(warnings) };
      },
    }),
    defineRoute({
      id: "deleteSource",
      method: "DELETE",
      path: "/sources/{name}",
      summary: "Delete a registered source, for every surface and process",
      tag: "sources",
      params: sourceName,
      reply: named,
      example: { params: { name: "policy" } },
      handler: async (request) => replyOf(named, await callOperation(request, deletion(request), request.params)),
    }),
    defineRoute({
      id: "discover",
      method: "POST",
      path: "/discover",
      summary: "The sources whose descriptions match a topic, best first",
      tag: "sources",
      body: agentBody(discover),
      reply: discoverOutput,
      example: { body: { context: "refund policy" } },
      async handler({ body: { agent_id, args }, ...caller }) {
        const agent = await requireAgent(caller, agent_id);
        return replyOf(discoverOutput, await callOperation(caller, discover, args, agent));
      },
    }),
  ];
}
