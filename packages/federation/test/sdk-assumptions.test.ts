// `Requests` shares a transport with the SDK's client, and relies on behaviour that the SDK does not promise.
// So the SDK's version is pinned. These tests must pass before it is raised.
import { readFileSync } from "node:fs";
import { Client } from "@modelcontextprotocol/client";
import { expect, onTestFinished, test, vi } from "vitest";
import { StdioLink } from "../src/client/links/stdio-link.ts";
import { Reporter } from "../src/client/reporter.ts";
import { fixture } from "./client-setup.ts";

async function connect(mode, file, ...args) {
  const config = { name: "up", command: process.execPath, args: [fixture(file), ...args] };
  const link = new StdioLink(config, new Reporter(config), { ended() {}, expired() {}, oversized() {} });
  onTestFinished(() => link.close());
  const send = vi.spyOn(link, "send");
  const client = new Client({ name: "test", version: "1" });
  client.setVersionNegotiation({ mode, ...(args.includes("ignore-probe") && { probe: { timeoutMs: 200 } }) });
  await client.connect(link.transport);
  const requests = () => send.mock.calls.map(([message]) => message).filter((sent) => sent.method && "id" in sent);
  return { client, link, requests };
}

test("the SDK's version is exact", () => {
  const { dependencies } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
  expect(dependencies["@modelcontextprotocol/client"]).toMatch(/^\d+\.\d+\.\d+$/);
});

test.each([
  ["without a probe", ["legacy", "raw-server.mjs"]],
  ["after a refused probe", ["auto", "raw-server.mjs"]],
  // The SDK goes on after a silent probe only if it takes the transport for stdio, by its `pid` and `stderr`.
  ["after an ignored probe", ["auto", "raw-server.mjs", "ignore-probe"]],
])("%s, the SDK's only numeric request id is the 0 of initialize", async (_, how) => {
  const { requests } = await connect(...how);
  const numbered = requests().filter(({ id }) => !Number.isNaN(Number(id)));
  expect(numbered).toMatchObject([{ method: "initialize", id: 0 }]);
});

test("in the 2026 revision, none of the SDK's request ids reads as a number", async () => {
  const { client, requests } = await connect("auto", "current-server.mjs");
  await client.listen({ toolsListChanged: true });
  expect(requests().map(({ method, id }) => [method, Number(id)])).toEqual([
    ["server/discover", Number.NaN],
    ["subscriptions/listen", Number.NaN],
  ]);
});

test("once connected, the SDK leaves onmessage alone, and hears what is passed on to its handler", async () => {
  const { client, link } = await connect("auto", "current-server.mjs");
  const ours = vi.fn(link.transport.onmessage);
  link.transport.onmessage = ours;
  await client.listen({ toolsListChanged: true });
  expect(ours).toHaveBeenCalled();
  expect(link.transport.onmessage).toBe(ours);
});
