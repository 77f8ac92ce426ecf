import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { defineTool, type LocalTool, type ToolProvider } from "@pystreammcp/core";
import { resultText } from "@pystreammcp/core/internal/calls";
import * as z from "zod";
import type { MockMcpReply, MockMcpScript } from "../mcp/script.ts";
import { casesOn, outcomeOfCancelled, type SuiteCase, type SuiteFactory } from "./suite.ts";

/** The same three tools in two forms. A provider offers one form, and may put a prefix before the names. */
interface Given {
  tools: LocalTool[];
  /** For a `MockMcpServer`. */
  script: MockMcpScript;
}

const FAILURE = "The disk is full.";

function given(): Given {
  const tools = [
    defineTool({
      name: "echo",
      description: "Returns its arguments",
      annotations: { readOnlyHint: true },
      input: z.object({ text: z.string() }),
      run: (input) => input,
    }),
    { name: "fail", description: "Fails", input: z.object({}), run: () => Promise.reject(new Error(FAILURE)) },
    { name: "hang", description: "Ignores cancellation", input: z.object({}), run: () => new Promise(() => {}) },
  ];
  const replies: Record<string, MockMcpReply> = {
    echo: { echo: true },
    fail: { result: { content: [{ type: "text", text: FAILURE }], isError: true } },
    hang: { hang: true },
  };
  const scripted = tools.map(({ input, run: _, ...tool }) => ({
    ...tool,
    inputSchema: z.toJSONSchema(input),
    reply: replies[tool.name],
  }));
  return { tools, script: { tools: scripted } };
}

async function find(provider: ToolProvider, name: string) {
  const tool = (await provider.list()).find((tool) => tool.name.endsWith(name));
  assert.ok(tool, `No listed tool's name ends with "${name}".`);
  return tool;
}

async function assertEchoes(provider: ToolProvider, text: string): Promise<void> {
  const result = await provider.call((await find(provider, "echo")).name, Object.freeze({ text }));
  assert.ok(!result.isError, `The call failed: ${resultText(result)}`);
  assert.ok(
    resultText(result) === JSON.stringify({ text }),
    `The result for "${text.slice(0, 20)}" came back changed.`,
  );
}

async function assertRejectsWithReason(call: Promise<unknown>, { reason }: AbortSignal): Promise<void> {
  assert.deepEqual(await outcomeOfCancelled(call), { status: "rejected", reason });
}

/** The rules of `ToolProvider`. */
export function toolProviderSuite(create: SuiteFactory<ToolProvider, Given>): SuiteCase[] {
  return casesOn((context) => create({ ...context, ...given() }), {
    async "lists every tool under a name of its own, the same each time"(provider) {
      const names = (await provider.list()).map(({ name }) => name);
      assert.deepEqual([...new Set(names)], names);
      for (const name of ["echo", "fail", "hang"]) await find(provider, name);
      assert.deepEqual(
        (await provider.list()).map(({ name }) => name),
        names,
      );
    },
    async "lists descriptions, schemas and annotations"(provider) {
      const { description = "", inputSchema, annotations } = await find(provider, "echo");
      assert.match(description, /Returns its arguments/);
      const schema = z
        .object({ properties: z.object({ text: z.unknown() }), required: z.unknown() })
        .parse(inputSchema);
      assert.deepEqual(schema, { properties: { text: { type: "string" } }, required: ["text"] });
      assert.equal(annotations?.readOnlyHint, true);
      assert.ok(!(await find(provider, "fail")).annotations?.readOnlyHint, "An unmarked tool is listed as read-only.");
    },
    async "passes arguments and results whole"(provider) {
      for (const text of ["", 'a "b"\n\0 日本語 😀', "long ".repeat(40_000)]) await assertEchoes(provider, text);
    },
    async "keeps calls at the same time apart"(provider) {
      await Promise.all([..."abcdefgh"].map((text) => assertEchoes(provider, text)));
    },
    async "gives a tool's failure as a result, and goes on"(provider) {
      const result = await provider.call((await find(provider, "fail")).name, {});
      assert.equal(result.isError, true);
      assert.ok(resultText(result).includes(FAILURE), "The result lacks the tool's own message.");
      await assertEchoes(provider, "next");
    },
    async "rejects a name that is not listed with unknown_tool"(provider) {
      for (const name of ["absent", "constructor", "__proto__"]) {
        await assert.rejects(provider.call(name, {}), { code: "unknown_tool" });
      }
    },
    async "rejects arguments that the schema refuses with invalid_argument"(provider) {
      const { name } = await find(provider, "echo");
      for (const args of [{}, { text: { not: "a string" } }]) {
        await assert.rejects(provider.call(name, args), { code: "invalid_argument" });
      }
    },
    async "rejects with the reason of a signal that has already fired"(provider) {
      const { name } = await find(provider, "echo");
      const signal = AbortSignal.abort(new Error("Cancelled before the call."));
      await assertRejectsWithReason(provider.call(name, { text: "" }, { signal }), signal);
    },
    async "rejects with the signal's reason while a tool hangs, and goes on"(provider) {
      const controller = new AbortController();
      const pending = provider.call((await find(provider, "hang")).name, {}, { signal: controller.signal });
      await Promise.race([sleep(50), pending]);
      controller.abort(new Error("Cancelled during the call."));
      await assertRejectsWithReason(pending, controller.signal);
      await assertEchoes(provider, "next");
    },
  });
}
