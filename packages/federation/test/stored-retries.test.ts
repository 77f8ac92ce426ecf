import { MemoryStore } from "@pystreammcp/core";
import { MockMcpServer } from "@pystreammcp/testing";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { routingOf } from "../src/routing/state.ts";
import { replica } from "./events-setup.ts";

afterEach(() => void vi.useRealTimers());

const ann = { scope: "ann" };
const retriesOf = ({ orchestrator }) => routingOf(orchestrator).retries;

async function setUp(settings = {}) {
  const mock = new MockMcpServer({ tools: [{ name: "look", reply: "there", annotations: { readOnlyHint: true } }] });
  onTestFinished(() => mock.close());
  const servers = [{ name: "a", url: (await mock.http()).url, ...settings }];
  const store = new MemoryStore();
  return { mock, store, start: (options = {}) => replica(servers, { store, ...options }) };
}

test("a retry runs on one replica, and its scope alone reads it on another", async () => {
  const { mock, start } = await setUp();
  const [one, other] = [await start(), await start()];
  const { id } = await retriesOf(one).add("look", {}, { ...ann, delayMs: 100 });
  const outcome = await retriesOf(other).get(id, { ...ann, waitMs: 30_000 });
  expect(outcome).toMatchObject({ status: "succeeded", answer: { result: { content: [{ text: "there" }] } } });
  expect(await retriesOf(other).get(id, { scope: "bob" })).toBeUndefined();
  expect(mock.calls).toHaveLength(1);
});

test.each([
  [6000, "succeeded", 1],
  [3_700_000, "failed", 0],
])("%i ms after its process died, a retry is taken over and has %s", async (laterMs, status, calls) => {
  const { mock, start } = await setUp();
  const dead = await start({ pollMs: 600_000 });
  const { id } = await retriesOf(dead).add("look", {}, { ...ann, delayMs: 200 });
  // It stops without a word to the store.
  await dead.orchestrator.close();
  vi.setSystemTime(Date.now() + laterMs);
  const next = await start();
  expect(await retriesOf(next).get(id, { ...ann, waitMs: 30_000 })).toMatchObject({ status });
  expect(mock.calls).toHaveLength(calls);
});

test("a retry that the store refuses is not acknowledged", async () => {
  const { store, start } = await setUp();
  const retries = retriesOf(await start());
  vi.spyOn(store, "set").mockRejectedValue(new Error("The disk is full."));
  await expect(retries.add("look", {})).rejects.toThrow("disk is full");
  expect(retries.pending()).toEqual([]);
});

test("nothing is stored of a tool whose originals must not be", async () => {
  const { store, start } = await setUp({ storeOriginals: false });
  const retries = retriesOf(await start());
  const set = vi.spyOn(store, "set");
  const { id } = await retries.add("look", { who: "private" }, { delayMs: 0 });
  expect(await retries.get(id, { waitMs: 30_000 })).toMatchObject({ status: "succeeded" });
  expect(JSON.stringify(set.mock.calls)).not.toMatch(/private|there/);
});

test("one scope's full queue holds up no other", async () => {
  const retries = retriesOf(await (await setUp()).start());
  const add = (n, scope) => retries.add("look", { n }, { scope, delayMs: 60_000 });
  const added = await Promise.allSettled(Array.from({ length: 105 }, (_, n) => add(n, "ann")));
  expect(added.filter(({ status }) => status === "fulfilled")).toHaveLength(100);
  expect(await add(0, "bob")).toMatchObject({ status: "pending" });
});
