import { fork } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createActivities, fromPayload, TemporalClient, toPayload } from "@pystreammcp/adapter-temporal";
import { MemoryStore, PyStreamMCPError } from "@pystreammcp/core";
import { SqliteStore } from "@pystreammcp/local";
import { activityInfo } from "@temporalio/activity";
import { bundleWorkflowCode, DefaultLogger, NativeConnection, Runtime, Worker } from "@temporalio/worker";
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { ordersAgent } from "./fixtures/orders.ts";

const address = process.env.TEST_TEMPORAL_ADDRESS;
if (!address) throw new Error("These tests need Temporal: run them through .ci/services.sh.");
const folder = mkdtempSync(join(tmpdir(), "pystreammcp-temporal-"));
const store = new SqliteStore({ path: join(folder, "store.db") });
const taskQueue = crypto.randomUUID();
const onSearch = vi.fn();
const onCall = vi.fn();
const onList = vi.fn();
const agent = ordersAgent(store, onSearch);
const tools = [
  { name: "charge", inputSchema: { type: "object" } },
  { name: "look", inputSchema: { type: "object" }, annotations: { readOnlyHint: true } },
];
const provider = {
  list: async () => (await onList()) ?? tools,
  call: async (_name, args) => ({ content: [{ type: "text", text: (await onCall(args)) ?? "done" }] }),
};
const down = () => new PyStreamMCPError("server_unavailable", "The server is down.");
const soon = (check) => vi.waitFor(check, { timeout: 50_000, interval: 50 });
const question = (id) => `What is the status of order ${id}?`;
const essence = ({ text, contexts, baselineTokens, optimizedTokens, warnings }) => ({
  text,
  contexts,
  baselineTokens,
  optimizedTokens,
  warnings,
});
let client: TemporalClient;
let stop: () => Promise<void>;

beforeAll(async () => {
  const logger = new DefaultLogger("ERROR");
  Runtime.install({ logger });
  const workflowsPath = join(import.meta.dirname, "fixtures/workflows.ts");
  const workflowBundle = await bundleWorkflowCode({ workflowsPath, logger });
  writeFileSync(join(folder, "workflows.js"), workflowBundle.code);
  const connection = await NativeConnection.connect({ address });
  const activities = createActivities(agent, { provider });
  activities.losesFirstReply = async (input) => {
    const result = await activities.TemporalCallToolActivity(input);
    if (activityInfo().attempt === 1) throw new Error("The reply was lost.");
    return result;
  };
  const worker = await Worker.create({
    connection,
    taskQueue,
    workflowBundle,
    activities,
    maxHeartbeatThrottleInterval: 200,
  });
  const running = worker.run();
  client = await TemporalClient.connect({ address, taskQueue, store });
  stop = async () => {
    worker.shutdown();
    await running;
    await Promise.all([connection.close(), client.close()]);
  };
});
beforeEach(() => void vi.resetAllMocks());
afterAll(async () => {
  await stop?.();
  await store.close();
  rmSync(folder, { recursive: true });
});

/** Runs one activity from a user's workflow, and rejects with the activity's own failure. */
function activity(name, input, options = {}, queue = taskQueue) {
  return client.temporal.workflow
    .execute("oneActivity", { taskQueue: queue, workflowId: crypto.randomUUID(), args: [name, input, options] })
    .catch((error) => Promise.reject(error.cause?.cause ?? error.cause));
}

async function outcomesOf(batch) {
  const outcomes = [];
  for await (const outcome of batch.results()) outcomes.push(outcome);
  return outcomes;
}

describe("one query", () => {
  test("equals the agent's own, and its id is not worked twice", async () => {
    const result = await client.query(question(3), { id: "same" });
    expect(await client.query(question(3), { id: "same" })).toEqual(result);
    expect(onSearch).toHaveBeenCalledOnce();
    expect(essence(result)).toEqual(essence(await agent.query(question(3))));
    expect((await client.query(question(4), { id: "same" })).text).toContain("box 28");
  });

  test("follows its history, in the sources that it names", async () => {
    const input = { queryText: "and its box?", history: [question(8)], sources: ["orders"] };
    const { text, searchedFor, confidence } = await client.query(input);
    expect([text, searchedFor]).toEqual([expect.stringContaining("box 56"), expect.stringContaining("order 8")]);
    expect(confidence).toBe((await agent.query(input.queryText, input)).confidence);
  });

  test("refuses a filter that would lose a condition on its way", async () => {
    const input = { queryText: question(1), filter: { tenant: undefined } };
    await expect(client.query(input)).rejects.toThrow('"tenant" has no value');
    await expect(client.startBatch([input])).rejects.toThrow('"tenant" has no value');
  });

  test("is tried again when its source fails", async () => {
    onSearch.mockRejectedValueOnce(new Error("busy"));
    expect((await client.query(question(5))).text).toContain("box 35");
  });

  test.each([
    [{ queryText: " " }, "question must be"],
    [{ queryText: "order", intent: "guess" }, "Unknown intent"],
    [{ queryText: "order", agentId: "other" }, 'not "other"'],
    [{ queryText: "order", sources: ["other"] }, "No source is named"],
    [{ queryText: "order 1", filter: { year: { gt: 1 } } }, "cannot apply the filter"],
    [null, "must be an object"],
  ])("refuses %j for good", async (input, message) => {
    const error = await client.query(input).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: "invalid_argument", message: expect.stringContaining(message) });
    expect(error.cause.cause.cause.nonRetryable).toBe(true);
  });

  test("is cancelled down to its source", async () => {
    onSearch.mockImplementation((_question, signal) => once(signal, "abort"));
    const controller = new AbortController();
    const asked = client.query(question(6), { signal: controller.signal });
    await soon(() => expect(onSearch).toHaveBeenCalled());
    controller.abort(new Error("enough"));
    await expect(asked).rejects.toThrow("enough");
    await soon(() => expect(onSearch.mock.calls[0][1].aborted).toBe(true));
  });

  test("outlasts its heartbeat timeout", async () => {
    onSearch.mockImplementation(() => new Promise((resolve) => setTimeout(resolve, 6000)));
    expect((await client.query(question(7), { heartbeatTimeoutMs: 4000, maxAttempts: 1 })).text).toContain("box 49");
  });

  test("names the address when Temporal goes away", async () => {
    const sockets = [];
    const relay = createServer((socket) => {
      const [host, port] = address.split(":");
      const far = connect(Number(port), host);
      for (const end of [socket, far]) sockets.push(end.on("error", () => {}));
      socket.pipe(far).pipe(socket);
    }).listen(0, "127.0.0.1");
    await once(relay, "listening");
    const relayed = `127.0.0.1:${relay.address().port}`;
    const cut = await TemporalClient.connect({ address: relayed, taskQueue, store, interceptors: [] });
    onTestFinished(() => cut.close());
    relay.close();
    for (const socket of sockets) socket.destroy();
    const named = { code: "server_unavailable", message: expect.stringContaining(relayed) };
    await expect(cut.query(question(1))).rejects.toMatchObject(named);
    await expect(NativeConnection.connect({ address: relayed })).rejects.toThrow(relayed);
  });
});

describe("activities", () => {
  test("discover", async () => {
    const found = await activity("TemporalDiscoveryActivity", { agentId: "shop", context: "order", maxSources: 1 });
    expect(found).toEqual(await agent.discover("order"));
  });

  test("pass what Temporal would refuse as handles, in and out", async () => {
    const text = Array.from({ length: 80_000 }, (_, id) => `Order ${id} left at noon.`).join("\n");
    const input = { query: "order 777", maxTokens: 50_000, strategy: "quality_first", scope: "ann" };
    const direct = await agent.optimize(text, input);
    const payload = await activity("TemporalOptimizeActivity", { ...input, text: await toPayload(store, text) });
    expect(Object.keys(payload)).toEqual(["payloadHandle"]);
    expect((await fromPayload(store, payload)).text).toBe(direct.text);
    expect((await client.optimize({ ...input, text })).text).toBe(direct.text);
    expect((await agent.expand(direct.handle, { scope: "ann" })).text).toContain("Order 0 left");
  });

  test("fit a tool's result", async () => {
    onCall.mockResolvedValue(`${"Nothing to see here.\n".repeat(2000)}The card was declined.`);
    const input = { name: "charge", arguments: { cents: 5 }, query: "declined", maxTokens: 150 };
    const { content } = await activity("TemporalCallToolActivity", input);
    expect(content[0].text).toContain("The card was declined.");
    expect(content[0].text.length).toBeLessThan(1000);
    expect(onCall.mock.calls).toEqual([[{ cents: 5 }]]);
  });

  test("repeat a read-only tool, and no other", async () => {
    onCall.mockRejectedValueOnce(down());
    await activity("TemporalCallToolActivity", { name: "look" });
    expect(onCall).toHaveBeenCalledTimes(2);

    onCall.mockRejectedValueOnce(down());
    const failure = { type: "server_unavailable", nonRetryable: true };
    await expect(activity("TemporalCallToolActivity", { name: "charge" })).rejects.toMatchObject(failure);
    expect(onCall).toHaveBeenCalledTimes(3);
  });

  test("hand a retry the result that was finished", async () => {
    expect((await activity("losesFirstReply", { name: "charge" })).content[0].text).toBe("done");
    expect(onCall).toHaveBeenCalledOnce();
  });

  test("try again a call that was never sent", async () => {
    onList.mockRejectedValueOnce(down()).mockRejectedValueOnce(down());
    await activity("TemporalCallToolActivity", { name: "charge" });
    expect(onCall).toHaveBeenCalledOnce();
  });

  test.each([
    [{ name: "chrage" }, {}, "unknown_tool"],
    [{ name: "charge", maxTokens: 0 }, {}, "invalid_argument"],
    [{ name: "charge" }, { local: true }, "tool_refused"],
  ])("refuse %j %j before the call", async (input, options, type) => {
    const failure = { type, nonRetryable: true };
    await expect(activity("TemporalCallToolActivity", input, options)).rejects.toMatchObject(failure);
    expect(onCall).not.toHaveBeenCalled();
  });
});

describe("a batch", () => {
  test("keeps to its concurrency, and reports a bad query in its place", async () => {
    let [active, most] = [0, 0];
    onSearch.mockImplementation(async () => {
      most = Math.max(most, ++active);
      await soon(() => expect(most).toBeGreaterThanOrEqual(3));
      active--;
    });
    const queries = Array.from({ length: 10 }, (_, id) => (id === 4 ? "" : question(id)));
    const batch = await client.startBatch(queries, { concurrency: 3 });
    const codes = (await outcomesOf(batch)).map(({ error }) => error?.code);
    expect(codes).toEqual(queries.map((query) => (query ? undefined : "invalid_argument")));
    expect(await batch.progress()).toEqual({ total: 10, succeeded: 9, failed: 1 });
    expect(most).toBe(3);
  });

  test("that was cancelled resumes where it stopped", async () => {
    onSearch.mockImplementation((asked, signal) => asked === question(2) && once(signal, "abort"));
    const start = () => client.startBatch([0, 1, 2, 3].map(question), { id: "resumed", concurrency: 1 });
    const first = await start();
    await soon(() => expect(onSearch).toHaveBeenCalledTimes(3));
    await first.cancel();
    await expect(outcomesOf(first)).rejects.toMatchObject({ code: "cancelled" });
    onSearch.mockReset();
    expect((await outcomesOf(await start())).filter(({ result }) => result)).toHaveLength(4);
    expect(onSearch.mock.calls.map(([asked]) => asked)).toEqual([2, 3].map(question));
  });

  test("may be empty", async () => {
    expect(await outcomesOf(await client.startBatch([]))).toEqual([]);
  });

  test("says so when the workers have another store", async () => {
    const apart = await TemporalClient.connect({ address, taskQueue, store: new MemoryStore() });
    onTestFinished(() => apart.close());
    await expect(outcomesOf(await apart.startBatch([question(1)]))).rejects.toThrow("need the same store");
  });
});

describe("worker processes", () => {
  async function startWorker(queue, name) {
    const child = fork(join(import.meta.dirname, "fixtures/worker.ts"), [folder, queue, name], { execArgv: [] });
    onTestFinished(() => void child.kill("SIGKILL"));
    await once(child, "message");
    return child;
  }
  const logOf = (name) => {
    const path = join(folder, `${name}.log`);
    return existsSync(path) ? readFileSync(path, "utf8").split("\n").slice(0, -1) : [];
  };

  test("of 1,000 queries each arrives once and unchanged, though one of two workers is killed", async () => {
    const queue = crypto.randomUUID();
    const [doomed] = await Promise.all([startWorker(queue, "doomed"), startWorker(queue, "survivor")]);
    const own = await TemporalClient.connect({ address, taskQueue: queue, store });
    onTestFinished(() => own.close());
    const queries = Array.from({ length: 1000 }, (_, id) => question(id));
    const batch = await own.startBatch(queries, { heartbeatTimeoutMs: 5000 });

    const asked = () => [...logOf("doomed"), ...logOf("survivor")];
    await soon(() => expect(asked().length).toBeGreaterThan(300));
    doomed.send("hold your work");
    await once(doomed, "message");
    doomed.kill("SIGKILL");

    const outcomes = await outcomesOf(batch);
    expect(outcomes.map(({ index }) => index)).toEqual([...queries.keys()]);
    const direct = ordersAgent(new MemoryStore());
    for (const { index, result } of outcomes)
      expect(essence(result)).toEqual(essence(await direct.query(queries[index])));
    expect(await batch.progress()).toEqual({ total: 1000, succeeded: 1000, failed: 0 });
    // Only what the dead worker had in hand was asked again.
    expect(asked().length).toBeGreaterThan(1000);
    expect(asked().length).toBeLessThanOrEqual(1020);
    const { historyLength } = await own.temporal.workflow.getHandle(batch.workflowId).describe();
    expect(historyLength).toBeLessThan(3500);
  }, 180_000);

  test("a tool whose worker died in the call is not called again", async () => {
    const queue = crypto.randomUUID();
    await Promise.all([startWorker(queue, "tools"), startWorker(queue, "tools")]);
    const called = activity("TemporalCallToolActivity", { name: "charge" }, { heartbeatTimeout: "3s" }, queue);
    await expect(called).rejects.toMatchObject({ type: "outcome_unknown", nonRetryable: true });
    expect(logOf("tools")).toEqual(["charged"]);
  });
});
