import { resultText } from "@pystreammcp/core/internal/calls";
import { type MockMcpScript, MockMcpServer } from "@pystreammcp/testing";
import { onTestFinished, vi } from "vitest";
import { Orchestrator } from "../src/orchestrator.ts";

export const READ_ONLY = { annotations: { readOnlyHint: true } };

/** A mock on a port of this process, and the config that reaches it. */
export async function serve(name: string, script: MockMcpScript, settings = {}) {
  const mock = new MockMcpServer(script);
  onTestFinished(() => mock.close());
  const http = await mock.http();
  return { mock, http, config: { name, url: http.url, retries: 0, ...settings } };
}

/** The wait is long, so that a loaded machine changes no listing. */
export function orchestrate(servers, options = {}) {
  const configs = servers.map((server) => server.config ?? server);
  const orchestrator = new Orchestrator({ servers: configs, discoveryWaitMs: 50_000, ...options });
  onTestFinished(() => orchestrator.close());
  return orchestrator;
}

export const namesOf = async (orchestrator) => (await orchestrator.list()).map(({ name }) => name);
export const textOf = async (result) => resultText(await result);
export const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 20 });
export const replying = (text: string, ...names: string[]) => ({ tools: names.map((name) => ({ name, reply: text })) });
