import { execFileSync } from "node:child_process";
import { MemoryStore } from "@pystreammcp/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { mockOf, textOf, until } from "./client-setup.ts";
import { receiver, replica } from "./events-setup.ts";

/** Counts the intervals that are running. They fire only when the test advances them. */
function intervals() {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  return () => vi.getTimerCount();
}

const sky = () => mockOf({ tools: [{ name: "forecast", reply: "sunny" }] });

test("with no servers, no timer runs and the store is left alone", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const { orchestrator, store } = await replica();
  const reads = [vi.spyOn(store, "get"), vi.spyOn(store, "keys")];
  expect(await orchestrator.list()).toEqual([]);
  expect(vi.getTimerCount()).toBe(0);
  await vi.advanceTimersByTimeAsync(60_000);
  for (const read of reads) expect(read).not.toHaveBeenCalled();
});

test("routing and the event engine are loaded only when they are used", () => {
  const hooks = `import { writeSync } from "node:fs";
    export const load = (url, context, next) => (writeSync(1, url + "\\n"), next(url, context));`;
  const program = `import { writeSync } from "node:fs";
    import { register } from "node:module";
    register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hooks)}`)});
    const { EventRouter, Orchestrator } = await import("${new URL("../dist/index.js", import.meta.url)}");
    const orchestrator = new Orchestrator();
    const router = new EventRouter(orchestrator);
    await router.start();
    await orchestrator.list();
    writeSync(1, "USED");
    await orchestrator.rankTools("weather");
    await router.subscriptions();`;
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", program], { encoding: "utf8" });
  const [idle, used] = output.split("USED").map((urls) => urls.match(/(?<=federation\/dist\/)[\w/-]+/g));
  const layered = idle.filter((file) => /^(?:routing|events|operations|federated|wire)\//.test(file));
  expect(layered.sort()).toEqual(["events/background", "events/event-router", "events/signature"]);
  expect(used).toEqual(expect.arrayContaining(["routing/ranking", "events/engine"]));
});

test("polling starts with the first server, and stops with the last", async () => {
  const running = intervals();
  const { orchestrator } = await replica();
  orchestrator.addServer({ name: "sky", ...sky().stdio() });
  expect(running()).toBe(1);
  await orchestrator.removeServer("sky");
  expect(running()).toBe(0);
});

test("polling goes on while there is a webhook", async () => {
  const running = intervals();
  const { host, url } = await receiver();
  const { router } = await replica([], { allowedHosts: [host] });
  await router.subscribe({ webhook_id: "a", url, events: ["*"] });
  expect(running()).toBe(1);
  await router.unsubscribe("a");
  expect(running()).toBe(0);
});

test("a store that fails at the start is polled until it answers", async () => {
  const running = intervals();
  const store = new MemoryStore();
  vi.spyOn(store, "keys").mockRejectedValueOnce(new Error("down"));
  await replica([], { store });
  expect(running()).toBe(1);
  await vi.advanceTimersByTimeAsync(20);
  expect(running()).toBe(0);
});

test.each([
  ["list", async (tools) => (await tools.list()).length === 1],
  ["get", async (tools) => (await tools.get("sky_forecast"))?.server === "sky"],
  ["call", async (tools) => textOf(await tools.call("sky_forecast")) === "sunny"],
])("an idle replica finds another's server on %s", async (_, finds) => {
  const idle = await replica();
  const other = await replica([], { store: idle.store });
  await other.send("mcp.available", { project_name: "sky", mcp_port: (await sky().http()).port });
  await until(async () => expect(await finds(idle.orchestrator)).toBe(true));
});
