export { computeWebhookSignature } from "@pystreammcp/federation/internal/events";
export { type ScaffoldOptions, type ScaffoldResult, scaffoldServer } from "./features/scaffold/scaffold-server.ts";
export { type BuildServerOptions, buildServer } from "./surfaces/library/build-server.ts";
export { type CreateAppOptions, createApp, type MountableApp } from "./surfaces/library/create-app.ts";
export { type ExposeOptions, expose } from "./surfaces/library/expose.ts";
