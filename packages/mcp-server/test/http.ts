import { resolveSettings } from "../src/config/settings.ts";
import { startServer } from "../src/surfaces/server/start.ts";
import { atEnd, Sandbox } from "./sandbox.ts";

interface StartOptions {
  files?: Record<string, string>;
  /** The whole environment that the service sees. */
  env?: Record<string, string>;
  /** That of an earlier server, to start again on its data. */
  sandbox?: Sandbox;
}

/** The shared server, in this process, on a free loopback port and a data folder of its own. */
export async function startApp(config: object = {}, options: StartOptions = {}) {
  const { files, env = {}, sandbox = new Sandbox(files) } = options;
  sandbox.write("pystreammcp.json", JSON.stringify(config));
  const loadSettings = () =>
    resolveSettings({ config: sandbox.path("pystreammcp.json"), agentId: "server", serves: true });
  const settings = await loadSettings();
  const logs: Record<string, unknown>[] = [];
  process.env.PYSTREAMMCP_HOME = sandbox.env.PYSTREAMMCP_HOME;
  const running = await startServer(settings, {
    port: 0,
    env,
    log: (level, message, fields) => void logs.push({ level, message, ...fields }),
  });
  atEnd(running.close);

  /** Sends JSON, with POST if there is a body. */
  async function request(path: string, init: { method?: string; body?: unknown; key?: string; headers?: object } = {}) {
    const { body, key, method = body === undefined ? "GET" : "POST" } = init;
    const response = await fetch(running.url + path, {
      method,
      headers: { "content-type": "application/json", ...(key && { "x-api-key": key }), ...init.headers },
      body: body === undefined || typeof body === "string" ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = text !== "" && response.headers.get("content-type")?.includes("json");
    return { status: response.status, headers: response.headers, text, json: isJson ? JSON.parse(text) : undefined };
  }
  return { ...running, sandbox, logs, request, loadSettings };
}
