import type { Service } from "../http/service.ts";
import { mountRoutes } from "../rest/mount.ts";
import { operationsOf } from "../rest/operations.ts";
import type { App } from "../server/app.ts";
import { CONNECTOR_ROUTE } from "./connector.ts";
import { automationRoutes } from "./routes.ts";

export function mountAutomation(app: App, service: Service): void {
  mountRoutes(app, service, [...automationRoutes(operationsOf(service)), CONNECTOR_ROUTE]);
}
