import { countTokens } from "@pystreammcp/core";
import { describe, expect, test } from "vitest";
import { connect, connectGateway, eventually } from "./clients.ts";
import { startApp } from "./http.ts";

const QUESTION = "Who approves refunds?";
const page = (team: string) => `---\nteam: ${team}\n---\n# Refunds\n\nThe ${team} lead approves refunds.\n`;
const files = { "docs/billing.md": page("billing"), "docs/legal.md": page("legal"), "wiki/sales.md": page("sales") };
const sources = { docs: { paths: ["docs"] }, wiki: { paths: ["wiki"] } };

const app = await startApp({ sources }, { files });
const post = (path: string, body: unknown) => app.request(path, { body });
await post("/agents", { agent_id: "a" });

const documentsOf = ({ context }) => [...new Set(context.passages.map(({ document }) => document))].sort();

describe("REST", () => {
  test("a query names each passage's document and lines, and says how sure it is", async () => {
    const { json } = await post("/query", { text: QUESTION, sources: ["wiki"] });
    expect(json).toMatchObject({ searched_for: QUESTION, confidence: expect.any(Number) });
    expect(json.context.passages).toContainEqual(
      expect.objectContaining({ document: "wiki/sales.md", lines: { from: expect.any(Number), to: 6 } }),
    );
  });

  test("the stream and both batches take a selection", async () => {
    const wiki = { sources: ["wiki"], history: [{ role: "user", content: QUESTION }] };
    const text = "and in sales?";
    const streamed = await post("/query/stream", { text, ...wiki });
    const results = [
      JSON.parse(streamed.text.trim().split("data: ").at(-1)),
      (await post("/query/batch", [QUESTION, { text, ...wiki, filter: null }])).json.results[1],
      (await post("/batch-query", { agent_id: "a", queries: [text], ...wiki })).json.results[0],
    ];
    for (const result of results)
      expect([result.searched_for, documentsOf(result)]).toEqual([`${QUESTION} ${text}`, ["wiki/sales.md"]]);
  });

  test.each([
    [{ sources: ["dcos"] }, 400, 'No source is named "dcos"'],
    [{ filter: { taem: "legal" } }, 400, '"taem"'],
    [{ sources: [] }, 422, "sources"],
    [{ filter: { team: { $ne: "legal" } } }, 422, "filter.team: Must be a string, number or boolean"],
    [{ filter: { team: null } }, 422, "filter.team"],
    [{ filter: JSON.parse('{"__proto__": "x"}') }, 422, "__proto__"],
    [{ history: [{ role: "user" }] }, 422, "history.0"],
    [{ history: Array(101).fill("hello") }, 422, "history"],
  ])("refusal %#", async (selection, status, said) => {
    for (const path of ["/query", "/query/stream"]) {
      const reply = await post(path, { text: QUESTION, ...selection });
      // A source's refusal comes after the stream's first event.
      expect([status, path === "/query" ? status : 200]).toContain(reply.status);
      expect(reply.text).toContain(JSON.stringify(said).slice(1, -1));
    }
  });

  test("the cache keeps selections apart", async () => {
    const ask = async (selection: object, text = "who approves them?") =>
      (await post("/query", { text, ...selection })).json;
    await eventually(async () => expect((await ask({})).cached).toBe(true));
    for (const selection of [{ sources: ["docs"] }, { sources: ["wiki"] }, { history: ["Tell me about refunds"] }]) {
      expect((await ask(selection)).cached).toBeUndefined();
      const repeat = await ask(selection, "Who APPROVES them?");
      expect(repeat).toMatchObject({ cached: true, searched_for: expect.stringMatching(/Who APPROVES them\?$/) });
    }
  });

  test("small talk searches nothing, and is no unanswered question", async () => {
    const quiet = await startApp({ sources }, { files });
    await quiet.request("/agents", { body: { agent_id: "a" } });
    const { json } = await quiet.request("/query", { body: { text: "Thanks!" } });
    expect(json).toMatchObject({
      searched_for: "",
      context: { recommendation: expect.stringMatching(/^Nothing was/) },
    });
    await quiet.request("/query", { body: { text: "zeppelin mooring fees" } });
    expect((await quiet.request("/dashboard/data")).json.totals).toMatchObject({ queries: 2, unanswered_queries: 1 });
  });
});

test("the MCP tool takes a selection, and the list leaves room in its 1,300 tokens", async () => {
  const { call } = await connect(app.sandbox, ["--config", app.sandbox.path("pystreammcp.json")]);
  const { data } = await call("query", { text: "and in sales?", sources: ["wiki"], history: [QUESTION] });
  expect([data.searched_for, documentsOf(data)]).toEqual([`${QUESTION} and in sales?`, ["wiki/sales.md"]]);
  expect(await call("query", { text: QUESTION, sources: ["dcos"] })).toMatchObject({ isError: true });
  const { client } = await connectGateway({ mcpServers: { unset: { command: "${NOT_SET}" } } });
  const tokens = await countTokens(JSON.stringify((await client.listTools()).tools));
  expect(tokens).toBeLessThanOrEqual(1300);
});

describe.concurrent("the command", () => {
  const query = (...args: string[]) => ["query", QUESTION, "--config", "pystreammcp.json", ...args];

  test("--source chooses sources, beside the paths given", async () => {
    expect(documentsOf(await app.sandbox.json(query("--source", "wiki")))).toEqual(["wiki/sales.md"]);
    const both = await app.sandbox.json(query("-s", "wiki", "docs/legal.md"));
    expect(documentsOf(both)).toEqual(["docs/legal.md", "wiki/sales.md"]);
  });

  test.each([
    [["--source", "dcos"], 1, 'There are "docs", "wiki"'],
    [["--filter", "team"], 2, "field=value"],
    [["--filter", "taem=legal"], 1, '"taem"'],
  ])("%j is refused", async (flags, code, said) => {
    expect(await app.sandbox.run(query(...flags))).toMatchObject({ code, stderr: expect.stringContaining(said) });
  });
});
