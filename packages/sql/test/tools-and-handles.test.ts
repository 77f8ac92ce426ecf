import { localTools, MemoryStore } from "@pystreammcp/core";
import { saveOriginal } from "@pystreammcp/core/internal/store";
import { expect, test } from "vitest";
import * as z from "zod";
import { toolTable } from "../src/index.ts";
import { engineOver } from "./engine-over.ts";

const ITEMS = [1, 2, 3, 4, 5].map((n) => ({ n }));
const from = (start = 0) => ITEMS.slice(start, start + 2);
const byCursor = ({ cursor = 0 }) => ({ items: from(+cursor), next_cursor: cursor < 4 ? `${+cursor + 2}` : null });

function sumOver(argument, run, { readOnlyHint = true, ...options } = {}) {
  const input = z.object({ [argument]: z.any().optional() });
  const tools = localTools([{ name: "list", description: "Lists.", input, annotations: { readOnlyHint }, run }]);
  const sources = { t: toolTable({ tools, tool: "list", ...options }) };
  return engineOver({}, { sources }).rows("SELECT sum(n) FROM t");
}

test.each([
  ["cursor", byCursor, {}],
  ["page", ({ page = 1 }) => from(2 * (page - 1)), {}],
  ["offset", ({ offset }) => ({ items: from(offset), total: 5 }), {}],
  ["at", ({ at = 0 }) => ({ items: from(at), go: at < 4 ? at + 2 : null }), { paging: { argument: "at", next: "go" } }],
])("follows pages by %s", async (argument, execute, options) => {
  expect(await sumOver(argument, execute, options)).toEqual([[15]]);
});

test("gives no sum over a part of a tool's result", async () => {
  const failing = (args) => (args.cursor ? Promise.reject(new Error("down")) : byCursor(args));
  await expect(sumOver("cursor", failing)).rejects.toThrow(/page 2.*down/);
  await expect(sumOver("cursor", byCursor, { maxPages: 2 })).rejects.toThrow("over 2 pages");
  await expect(sumOver("page", () => from())).rejects.toThrow("same page twice");
  await expect(sumOver("q", () => ({ items: from(), has_more: true }))).rejects.toThrow("more than the 2 rows");
  await expect(sumOver("q", () => ITEMS, { readOnlyHint: false })).rejects.toMatchObject({ code: "tool_refused" });
});

test("a handle is a table in its own scope alone, also among concurrent statements", async () => {
  const store = new MemoryStore();
  const texts = ['[{"n":0}]', '{"ok":true,"result":{"rows":[{"n":1}]}}', '{"n":1}\n{"n":1}\n', "k,n\na,3\n"];
  for (const [at, text] of texts.entries()) await saveOriginal(store, `user${at}`, "ab12", text);
  const { rows } = engineOver({});
  const sum = (scope) => rows("SELECT sum(n) FROM handle_ab12", { store, scope });
  expect((await Promise.all(texts.map((_, at) => sum(`user${at}`)))).flat(2)).toEqual([0, 1, 2, 3]);
  await expect(sum("other")).rejects.toMatchObject({ code: "unknown_handle" });
});

test("a handle that is one page, or has several lists, is read by its key", async () => {
  const store = new MemoryStore();
  await saveOriginal(store, undefined, "01", '{"items":[{"n":1}],"has_more":true}');
  await saveOriginal(store, undefined, "02", '{"a":[{"n":1}],"b":[{"n":2}]}');
  const { rows } = engineOver({});
  await expect(rows("FROM handle_01", { store })).rejects.toThrow('handle_01."items"');
  await expect(rows("FROM handle_02", { store })).rejects.toThrow('handle_02."a", handle_02."b"');
  expect(await rows("FROM handle_01.items, handle_02.b", { store })).toEqual([[1, 2]]);
});
