import { refusedTool } from "@pystreammcp/core/internal/calls";
import { subscribed, subscriptionInput, subscriptionOutput } from "@pystreammcp/federation/internal/events";
import * as z from "zod";
import { mayUse } from "../../calls/permissions.ts";
import { defineRoute } from "../rest/route.ts";
import { FLASK, name, outcome } from "./common.ts";

const WEBHOOK_TOOL = "register_orchestration_webhook";

/** A client sees and changes only its own webhooks, so none of these needs an admin. */
export const webhookRoutes = [
  defineRoute({
    ...FLASK,
    id: "registerWebhook",
    method: "POST",
    path: "/orchestration/webhooks",
    summary: "Subscribe a URL to events, or replace the webhook with that id",
    body: subscriptionInput,
    reply: subscribed,
    example: { body: { webhook_id: "ops", url: "https://hooks.example.com/mcp", events: ["mcp.unavailable"] } },
    async handler({ body, client, service }) {
      if (!mayUse(client, WEBHOOK_TOOL)) throw refusedTool(WEBHOOK_TOOL);
      return service.project.events.subscribe(body, client);
    },
  }),

  defineRoute({
    ...FLASK,
    id: "listWebhooks",
    method: "GET",
    path: "/orchestration/webhooks",
    summary: "List your webhooks and how their deliveries stand, without secrets or headers",
    reply: z.object({ status: z.literal("success"), webhooks: z.array(subscriptionOutput), count: z.number() }),
    async handler({ client, service }) {
      const webhooks = await service.project.events.subscriptions(client);
      return { status: "success" as const, webhooks, count: webhooks.length };
    },
  }),

  defineRoute({
    ...FLASK,
    id: "deleteWebhook",
    method: "DELETE",
    path: "/orchestration/webhooks/{webhook_id}",
    summary: "Delete one of your webhooks, with the events that wait for it",
    params: z.object({ webhook_id: name }),
    reply: z.object({ status: outcome, webhook_id: z.string(), message: z.string() }),
    example: { params: { webhook_id: "ops" } },
    async handler({ params: { webhook_id }, client, service }) {
      // The Flask app answers an unknown id with an error body and 200.
      return (await service.project.events.unsubscribe(webhook_id, client))
        ? { status: "success" as const, webhook_id, message: `Webhook ${webhook_id} was deleted.` }
        : { status: "error" as const, webhook_id, message: `Webhook ${webhook_id} was not found.` };
    },
  }),
];
