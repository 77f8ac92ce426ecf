import { agentToolCallResultEvent, agent as workflow } from "@llamaindex/workflow";
import { countTokens } from "@pystreammcp/core";
import { CallbackManager, stringifyJSONToMessageContent as print, Settings, tool } from "llamaindex";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { createTools, wrapTools } from "../src/index.ts";
import {
  cacheMisses,
  call,
  handleIn,
  log,
  namesOf,
  newAgent,
  orders,
  resultsOf,
  returning,
  run,
  scripted,
} from "./support.ts";

const listOrders = returning("list_orders", () => orders);
const readLog = returning("read_log", () => log("disk"));
const expandFirst =
  (args = {}) =>
  (request) =>
    call("pystreammcp_expand", { handle: handleIn(resultsOf(request)[0]), ...args });

describe("the budget", () => {
  test("the model reads what it asked for, can expand the rest, and keeps its prompt cache", async () => {
    const agent = newAgent();
    const { requests, results } = await run(wrapTools(agent, [listOrders]), [
      call("list_orders", { result_query: "refunded" }),
      expandFirst({ query: "1599" }),
    ]);
    expect(results[0]).toMatch(/1234.*refunded/);
    expect(results[0]).not.toContain("1599");
    expect(results[1]).toContain("1599");
    expect(namesOf(requests[0])).toEqual(["list_orders", "pystreammcp_expand"]);
    expect(cacheMisses(requests)).toBe(0);
    const sent = (await countTokens(results[0])) + (await countTokens(results[1]));
    expect(agent.getMetrics()).toMatchObject({ optimizations: 1, expansions: 1, totalOptimizedTokens: sent });
  });

  test.each([
    ["JSON", orders],
    ["lines with quotes", log("disk")],
    ["text that LlamaIndex's escapes double", 'a\t"b"\\\n'.repeat(2000)],
  ])("holds for %s as LlamaIndex prints it", async (_, output) => {
    const tools = wrapTools(newAgent({ optimizationStrategy: "quality_first" }), [returning("get", () => output)]);
    const { results } = await run(tools, [call("get"), expandFirst()]);
    for (const result of results) expect(await countTokens(result)).toBeLessThanOrEqual(300);
    expect(await countTokens(results[1])).toBeGreaterThan(200);
  });

  test("what fits reaches the model as it would without the wrapper", async () => {
    const tools = ['a\n"b"', { a: [1, "x"] }, 7, false].map((output, at) => returning(`t${at}`, () => output));
    const steps = tools.map(({ metadata }) => call(metadata.name));
    expect((await run(wrapTools(newAgent(), tools), steps)).results).toEqual((await run(tools, steps)).results);
  });

  test("an object that is over the budget only when indented goes whole, as compact JSON", async () => {
    const numbers = Array.from({ length: 100 }, (_, at) => at);
    expect(await countTokens(print(numbers))).toBeGreaterThan(300);
    const { results } = await run(wrapTools(newAgent(), [returning("get", () => numbers)]), [call("get")]);
    expect(results).toEqual([JSON.stringify(numbers)]);
  });

  test("without a budget set, a call with no query gets the larger one", async () => {
    const [get] = wrapTools(newAgent({ maxTokens: undefined }), [readLog]);
    expect(await get.call({})).toBe(log("disk"));
    expect(handleIn(await get.call({ result_query: "checksum" }))).toBeDefined();
  });

  test("policies make exceptions", async () => {
    const policies = { read_log: { passthrough: true }, list_orders: { storeOriginals: false } };
    const tools = wrapTools(newAgent(), [readLog, listOrders], { maxTokens: 100, policies });
    const { results } = await run(tools, [call("read_log"), call("list_orders")]);
    expect(results[0]).toBe(print(log("disk")));
    expect(await countTokens(results[1])).toBeLessThanOrEqual(100);
    expect(handleIn(results[1])).toBeUndefined();
  });

  test("wrong options are refused before any tool runs", () => {
    expect(() => wrapTools(newAgent(), [readLog], { maxTokens: 0 })).toThrow(/maxTokens/);
    expect(() => wrapTools(newAgent(), [readLog], { policies: { raed_log: {} } })).toThrow(/"raed_log"/);
    expect(() => wrapTools(newAgent(), [readLog], { policies: { read_log: { maxTokens: 1.5 } } })).toThrow(/read_log/);
  });

  test("our own tools are neither fitted twice nor listed twice", async () => {
    const agent = newAgent();
    const own = createTools(agent);
    const tools = wrapTools(agent, [readLog, ...own], { maxTokens: 100 });
    expect(tools.slice(1).map(({ metadata }) => metadata)).toEqual(own.map(({ metadata }) => metadata));
    const { results } = await run(tools, [call("read_log"), expandFirst()]);
    const [, offset] = /characters left: [^[]+ offset=(\d+)\]$/.exec(results[1]);
    expect(results[1].startsWith(print(log("disk").slice(0, Number(offset))))).toBe(true);
  });

  test("one scope cannot expand another's result", async () => {
    const agent = newAgent();
    const handle = handleIn((await run(wrapTools(agent, [readLog], { scope: "a" }), [call("read_log")])).results[0]);
    const expand = async (scope: string) =>
      (await run(wrapTools(agent, [], { scope }), [call("pystreammcp_expand", { handle })])).results[0];
    expect(await expand("a")).toContain("/items/0");
    expect(await expand("b")).toContain("unknown_handle");
  });
});

describe("the tool inside", () => {
  test("keeps its defaults, validation and bound argument, and never sees the query", async () => {
    const search = tool({
      name: "search",
      description: "Searches.",
      parameters: z.strictObject({ term: z.string().trim(), page: z.number().default(1) }),
      execute: (input, bound) => ({ ...input, ...bound }),
    }).bind({ user: "a" });
    const [wrapped] = wrapTools(newAgent(), [search]);
    const input = { term: " x ", result_query: "y" };
    expect(await wrapped.call(input)).toEqual({ term: "x", page: 1, user: "a" });
    expect(await wrapped.bind({ user: "b" }).call(input)).toEqual({ term: "x", page: 1, user: "b" });
    expect(wrapped.metadata.parameters.required).toEqual(search.metadata.parameters.required);
    expect(search.metadata.parameters.properties).not.toHaveProperty("result_query");
  });

  test("may be any object with `call`, without parameters", async () => {
    const plain = {
      text: log("disk"),
      metadata: { name: "plain", description: "Plain." },
      call() {
        return this.text;
      },
    };
    const { results } = await run(wrapTools(newAgent(), [plain]), [call("plain", { result_query: "checksum" })]);
    expect(results[0]).toContain("checksum mismatch");
  });

  const cyclic = { name: "loop" };
  Object.assign(cyclic, { self: cyclic });
  const euro = new TextEncoder().encode("5 €");
  async function* yielding(...chunks: unknown[]) {
    yield* chunks;
  }

  test.each([
    ["nothing", () => undefined, ""],
    ["null inside an object", () => ({ a: null }), '{"a":null}'],
    ["a cycle", () => cyclic, '{"name":"loop","self":"[Circular: 0]"}'],
    ["a Map and a bigint", () => new Map([["id", 2n ** 64n]]), '[["id",18446744073709551616]]'],
    ["a stream of text", () => yielding("one ", "two"), "one two"],
    ["a stream of objects", () => yielding({ a: 1 }, { a: 2 }), [{ a: 1 }, { a: 2 }]],
    ["bytes split inside a character", () => ReadableStream.from([euro.slice(0, 3), euro.slice(3)]), "5 €"],
    ["binary data", () => Buffer.from([0xff, 0, 1]), "data:application/octet-stream;base64,/wAB"],
    ["a Blob", () => new Blob([new Uint8Array([0x89, 0x50])], { type: "image/png" }), "data:image/png;base64,iVA="],
  ])("may return %s", async (_, execute, expected) => {
    const { results } = await run(wrapTools(newAgent(), [returning("get", execute)]), [call("get")]);
    expect(results).toEqual([print(expected)]);
  });

  test("long binary data can be expanded to the last byte", async () => {
    const bytes = Buffer.from(Array.from({ length: 3000 }, (_, at) => (at * at + 255) % 256));
    const agent = newAgent();
    const [get] = wrapTools(agent, [returning("get", () => bytes)]);
    const { text } = await agent.expand(handleIn(await get.call({})), { maxTokens: 100_000 });
    expect(Buffer.from(text.split(",")[1], "base64")).toEqual(bytes);
  });

  test("an endless stream is closed at the limit, or on abort", async () => {
    const controller = new AbortController();
    let closed = 0;
    const endless = (step = () => {}) =>
      returning("get", async function* () {
        try {
          for (; ; step()) yield "x".repeat(2 ** 20);
        } finally {
          closed++;
        }
      });
    await expect(wrapTools(newAgent(), [endless()])[0].call({})).rejects.toMatchObject({ code: "input_too_large" });
    const [aborted] = wrapTools(newAgent(), [endless(() => controller.abort("stop"))], { signal: controller.signal });
    await expect(aborted.call({})).rejects.toBe("stop");
    await expect(aborted.call({})).rejects.toBe("stop");
    expect(closed).toBe(2);
  });

  test("its error is passed on as it is, or fitted if long, and the loop goes on", async () => {
    const errors = ["Disk offline.", log("disk")].map((message) =>
      Object.assign(new RangeError(message), { code: "EIO" }),
    );
    const tools = wrapTools(
      newAgent(),
      errors.map((error, at) => returning(`t${at}`, () => Promise.reject(error))),
    );
    await expect(tools[0].call({})).rejects.toBe(errors[0]);
    await expect(tools[1].call({})).rejects.toMatchObject({ name: "RangeError", code: "EIO", cause: errors[1] });
    const { results } = await run(tools, [call("t0"), call("t1", { result_query: "checksum" })]);
    expect(results[0]).toContain("Error(RangeError): Disk offline.");
    expect(results[1]).toContain("checksum mismatch");
    expect(await countTokens(results[1])).toBeLessThanOrEqual(300);
  });

  test("callbacks and workflow events fire once for each call", async () => {
    const called: string[] = [];
    const callbacks = new CallbackManager().on("llm-tool-result", ({ detail }) => called.push(detail.toolCall.name));
    const { llm } = await scripted([call("read_log"), "Done."]);
    const assistant = workflow({ llm, tools: wrapTools(newAgent(), [readLog]) });
    const events = await Settings.withCallbackManager(callbacks, () => assistant.runStream("Go.").toArray());
    expect(events.filter((event) => agentToolCallResultEvent.include(event))).toHaveLength(1);
    expect(called).toEqual(["read_log"]);
  });
});
