import type { Service } from "../http/service.ts";
import type { App } from "../server/app.ts";
import { AGENT_ROUTES } from "./agent-routes.ts";
import { METRIC_ROUTES } from "./metric-routes.ts";
import { mountRoutes, routesOf } from "./mount.ts";
import { openApiDocument } from "./openapi.ts";
import { operationsOf } from "./operations.ts";
import { queryRoutes } from "./query-routes.ts";
import { resultRoutes } from "./result-routes.ts";
import { sourceRoutes } from "./source-routes.ts";

export function mountRest(app: App, service: Service): void {
  const operations = operationsOf(service);
  mountRoutes(app, service, [
    ...AGENT_ROUTES,
    ...METRIC_ROUTES,
    ...sourceRoutes(operations),
    ...queryRoutes(operations),
    ...resultRoutes(operations),
  ]);
  // Built at the first request, when every capability has mounted its routes.
  let document: object | undefined;
  app.get("/openapi.json", () => {
    document ??= openApiDocument(routesOf(service));
    return Response.json(document);
  });
}
