import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { Agent, defineTool, localTools } from "../src/index.ts";
import { combineTools, fitForModel, outputText, queryArgumentFor } from "../src/internal-calls.ts";
import { createOperations, operationTools } from "../src/internal-operations.ts";
import { signatureOf } from "../src/tools/signature.ts";
import { range, recount } from "./support.ts";

const orders = range(3000, (id) => ({ id, status: id === 1234 ? "refunded" : "shipped" }));
const provider = localTools([
  defineTool({
    name: "list_orders",
    description: "List the shop's orders",
    input: z.object({ year: z.number().describe("Four digits") }),
    annotations: { readOnlyHint: true },
    run: () => orders,
  }),
  defineTool({ name: "cancel_order", description: "Cancel an order", input: z.object({}), run: () => "cancelled" }),
  defineTool({
    name: "ping",
    description: "Check the line",
    input: z.object({}),
    run() {
      throw new Error("the line is dead");
    },
  }),
]);

function run(name, args, tools = provider, agent = new Agent({ agentId: "test" })) {
  return createOperations(agent, { provider: tools })
    .find((operation) => operation.name === `pystreammcp_${name}`)
    .run(args);
}

describe("find, call and read", () => {
  test("find gives a signature that is enough to call", async () => {
    const { text } = await run("find_tools", { query: "list orders", limit: 1 });
    expect(text).toBe("list_orders({year: number /* Four digits */}) read-only\n  List the shop's orders");
  });

  test("find obeys its budget, whatever the descriptions", async () => {
    const wordy = localTools(
      range(40, (n) =>
        defineTool({
          name: `report_${n}`,
          description: "Writes a report. ".repeat(300),
          input: z.object({}),
          run() {},
        }),
      ),
    );
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 40, max: 3000 }), async (max_tokens) => {
        const { text, isError } = await run("find_tools", { query: "report", limit: 30, max_tokens }, wordy);
        expect([isError, recount(text) <= max_tokens]).toEqual([false, true]);
      }),
      { seed: 3, numRuns: 12 },
    );
  });

  test("a result gets 2,000 tokens with a query, and 10,000 without", async () => {
    const asked = await run("read_tool", { name: "list_orders", arguments: { year: 2026 }, query: "refunded" });
    expect(asked.text).toContain('"id":1234');
    expect(recount(asked.text)).toBeLessThanOrEqual(2000);
    const agent = new Agent({ agentId: "test", optimizationStrategy: "quality_first" });
    const unasked = await run("call_tool", { name: "list_orders", arguments: '{"year": 2026}' }, provider, agent);
    expect(recount(unasked.text)).toBeGreaterThan(2000);
    expect(recount(unasked.text)).toBeLessThanOrEqual(10_000);
  });

  test.each([
    ["call_tool", { name: "list_order" }, /unknown_tool/, /Nearest: list_orders/],
    [
      "call_tool",
      { name: "list_orders", arguments: { year: "soon" } },
      /invalid_argument/,
      /list_orders\(\{year: number/,
    ],
    ["call_tool", { name: "list_orders", arguments: "{year" }, /not valid JSON/, /list_orders\(\{year: number/],
    ["call_tool", { name: "ping", args: { loud: true } }, /Unknown: args/, /go in \\"arguments/],
    ["read_tool", { name: "cancel_order" }, /tool_refused/, /pystreammcp_call_tool/],
    ["call_tool", { name: "ping" }, /the line/, /is dead/],
  ])("%s %j fails, and says how to go on", async (name, args, cause, help) => {
    const { text, isError } = await run(name, args);
    expect(isError).toBe(true);
    expect(text).toMatch(cause);
    expect(text).toMatch(help);
  });
});

describe("fitForModel", () => {
  const agent = new Agent({ agentId: "test", maxTokens: 200 });
  const image = { type: "image", data: "AAAA", mimeType: "image/png" };
  const long = { type: "text", text: JSON.stringify(orders) };

  test("a result that fits is the same object", async () => {
    const small = { content: [{ type: "text", text: "ok" }, image], structuredContent: { ok: true } };
    expect((await fitForModel(agent, small, {}, {})).result).toBe(small);
  });

  test("a cut result keeps its image and its error flag, and drops its structured twin", async () => {
    const given = { content: [long, image], structuredContent: { orders }, isError: true };
    const { result, fitted } = await fitForModel(agent, given, {}, { query: "refunded" });
    expect(result).toEqual({ content: [{ type: "text", text: fitted.text }, image], isError: true });
    expect((await agent.expand(fitted.handle, { maxTokens: 100_000 })).text).toBe(long.text);
  });

  test("a result with only structured content is fitted as text", async () => {
    const { result } = await fitForModel(
      agent,
      { content: [], structuredContent: { orders } },
      {},
      { query: "refunded" },
    );
    expect(result.content[0].text).toContain('"id":1234');
  });

  test("a policy can pass a result whole, or keep it out of the store", async () => {
    const given = { content: [long] };
    expect((await fitForModel(agent, given, {}, { policy: { passthrough: true } })).result).toBe(given);
    const { fitted } = await fitForModel(agent, given, {}, { policy: { storeOriginals: false } });
    expect([fitted.handle, fitted.text.includes("handle=")]).toEqual([undefined, false]);
  });
});

test("a signature follows references, and names a cycle", () => {
  const node = { type: "object", properties: { kind: { enum: ["a", "b"] }, next: { $ref: "#/$defs/Node" } } };
  const inputSchema = {
    properties: { root: { $ref: "#/$defs/Node" }, odd: { $ref: "#/none" } },
    $defs: { Node: node },
  };
  expect(signatureOf({ name: "walk", inputSchema })).toBe(
    'walk({root?: {kind?: "a"|"b", next?: <Node, recursively>}, odd?: any})',
  );
});

test("any JSON is a schema that has a signature", () => {
  const key = fc.constantFrom("type", "properties", "items", "anyOf", "allOf", "$ref", "enum", "required", "default");
  fc.assert(
    fc.property(fc.anything({ key }), (inputSchema) => {
      expect(signatureOf({ name: "odd", inputSchema })).toMatch(/^odd\(/);
    }),
    { seed: 5, numRuns: 500 },
  );
});

test("the query argument never takes the name of one of the tool's own", () => {
  const { name, split } = queryArgumentFor({ type: "object", properties: { result_query: {} } });
  expect(split({ result_query: "theirs", [name]: "ours" })).toEqual({
    args: { result_query: "theirs" },
    query: "ours",
  });
});

test("an output with a cycle, a big integer or a map loses nothing", () => {
  const value = { id: 2n ** 64n, tags: new Map([["a", 1]]), self: {} };
  value.self = value;
  expect(outputText(value)).toBe('{"id":18446744073709551616,"tags":[["a",1]],"self":"[Circular: 0]"}');
});

describe("a file that was cut", () => {
  const code = range(3000, (n) => `export function step${n}() {\n  return ${n} * factor;\n}\n`).join("");
  const written = [];
  const files = localTools([
    defineTool({
      name: "read_file",
      description: "Read a file",
      input: z.object({ path: z.string() }),
      annotations: { readOnlyHint: true },
      run: ({ path }) => (path === "guide" ? `A gap looks like [… 7 lines].\n${code}` : code),
    }),
    defineTool({
      name: "write_file",
      description: "Write a file",
      input: z.object({ content: z.string() }),
      run: ({ content }) => written.push(content),
    }),
  ]);
  const read = (agent, path, query) =>
    run("read_tool", { name: "read_file", arguments: { path }, query }, files, agent);
  const write = (agent, content) => run("call_tool", { name: "write_file", arguments: { content } }, files, agent);

  test("comes in contiguous pages when there is no query", async () => {
    const agent = new Agent({ agentId: "test" });
    const { text } = await read(agent, "a.ts");
    const [, page, handle, offset] = /^(.*)\n\[… \d+ characters left: \w+ handle=(\w+) offset=(\d+)\]$/s.exec(text);
    expect(page + (await agent.expand(handle, { offset: +offset, maxTokens: 100_000 })).text).toBe(code);
  });

  test.each([undefined, "step77"])("cannot be written back with its markers (query: %s)", async (query) => {
    const agent = new Agent({ agentId: "test" });
    const { text, data } = await read(agent, "a.ts", query);
    const refused = await write(agent, text);
    expect(refused.data).toMatchObject({ code: "tool_refused", message: expect.stringContaining(data.handle) });
    expect(written).not.toContain(text);
  });

  test("may be written with a marker that is its own text, or that we never issued", async () => {
    const agent = new Agent({ agentId: "test" });
    expect((await read(agent, "guide")).text).toContain("[… 7 lines]");
    expect((await write(agent, "Gaps: [… 7 lines] and [… 9 items].")).isError).toBe(false);
  });
});

test("combined providers list once, and the first of two names wins", async () => {
  const second = operationTools(createOperations(new Agent({ agentId: "test" })));
  const twin = localTools([defineTool({ name: "cancel_order", description: "Twin", input: z.object({}), run() {} })]);
  const all = combineTools([provider, second, twin]);
  expect(await all.list()).toHaveLength(7);
  expect(await all.list()).toBe(await all.list());
  expect((await all.call("cancel_order", {})).content[0].text).toBe("cancelled");
  await expect(all.call("pystreammcp_query", {})).rejects.toThrow(/text: Field required/);
  await expect(all.call("pystreammcp_querry", {})).rejects.toThrow(/Nearest: pystreammcp_query/);
});
