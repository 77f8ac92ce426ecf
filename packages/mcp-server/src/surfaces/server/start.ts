import type { ProjectSettings } from "../../config/settings.ts";
import { Access } from "../http/access.ts";
import { type Address, checkBinding, type Listening, listen } from "../http/listen.ts";
import { Service, type ServiceOptions } from "../http/service.ts";
import { type App, buildApp } from "./app.ts";

export interface RunningServer extends Listening {
  service: Service;
  app: App;
  /** Drains the service, ends the connections that are left, and closes the service. */
  close(): Promise<void>;
}

/** Builds the service's app and starts it. `then` may still fail, and whatever fails, the service is closed. */
export async function openApp<Result>(
  service: Service,
  then: (app: App) => Promise<Result>,
  basePath = "",
): Promise<Result> {
  try {
    const app = await buildApp(service, basePath);
    await service.start();
    return await then(app);
  } catch (error) {
    await service.close();
    throw error;
  }
}

export async function startServer(
  settings: ProjectSettings,
  options: ServiceOptions & Address & { ownsProcess?: boolean } = {},
): Promise<RunningServer> {
  const configured = settings.config.server;
  const address = { host: options.host ?? configured?.host, port: options.port ?? configured?.port };
  checkBinding(new Access(configured, options.env ?? process.env), address, "name keys under server.keys");
  const service = new Service(settings, options);
  return openApp(service, async (app) => {
    const listening = await listen(app.fetch, address, options);
    async function close() {
      await service.drain();
      await Promise.all([service.close(), listening.close()]);
    }
    return { ...listening, service, app, close };
  });
}
