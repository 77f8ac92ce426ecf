import { describe, expect, test } from "vitest";
import { Agent } from "../src/index.ts";
import { createOperations, type QueryCall } from "../src/internal-operations.ts";
import { paragraphs, range, recount } from "./support.ts";

function setUp(options = {}) {
  const agent = new Agent({ agentId: "a", ...options });
  agent.registry.register({
    name: "notes",
    description: "wiki",
    content: `${paragraphs(20)}\n\nRefunds take nine days.`,
  });
  const operations = createOperations(agent);
  return { agent, find: (name) => operations.find((operation) => operation.name === `pystreammcp_${name}`) };
}

test("each result passes its own output schema", async () => {
  const { find } = setUp();
  const { handle } = (await find("query").run({ text: "refunds" })).data;
  const calls = {
    query: { text: "refunds" },
    discover: { context: "wiki" },
    optimize: { text: paragraphs(90) },
    expand: { handle },
  };
  for (const [name, args] of Object.entries(calls)) {
    const { data } = await find(name).run(args);
    expect(find(name).output.parse(data)).toEqual({ ...data, status: "success" });
  }
});

test.each([
  ["query", {}, "text", "missing"],
  ["query", { text: "" }, "text", "string_too_short"],
  ["query", { text: 5 }, "text", "string_type"],
  ["query", { text: "q", intent: "guess" }, "intent", "literal_error"],
  ["query", { text: "q", max_tokens: 0 }, "max_tokens", "greater_than"],
  ["query", { text: "q", max_tokens: "many" }, "max_tokens", "int_parsing"],
  ["discover", { context: "q", limit: 1001 }, "limit", "less_than_equal"],
])("%s with %j names %s as %s", async (name, args, field, type) => {
  const result = await setUp().find(name).run(args);
  expect(result.isError).toBe(true);
  expect(JSON.parse(result.text)).toMatchObject({ status: "error", validation_errors: [{ field, type }] });
});

test("numeric strings coerce, and nulls and extra keys are passed over", async () => {
  const { data } = await setUp().find("query").run({ text: "refunds", max_tokens: "90", intent: null, colour: "red" });
  expect(data.plan.budget_tokens).toBe(90);
});

test("a thrown error is a short result with its class and code", async () => {
  const { text } = await setUp()
    .find("expand")
    .run({ handle: "x".repeat(50_000) });
  expect(JSON.parse(text)).toMatchObject({ status: "error", error_type: "PyStreamMCPError", code: "unknown_handle" });
  expect(text.length).toBeLessThan(700);
});

test("discover obeys the budget, and says what it left out", async () => {
  const { agent, find } = setUp({ maxTokens: 200 });
  for (const name of range(100, (i) => `ledger${i}`)) agent.registry.register({ name, description: "invoices" });
  const { text } = await find("discover").run({ context: "invoices", limit: 100 });
  const { sources, omitted_sources } = JSON.parse(text);
  expect(recount(text)).toBeLessThanOrEqual(200);
  expect(sources.length).toBeGreaterThan(0);
  expect(sources.length + omitted_sources).toBe(100);
});

describe("what a host binds", () => {
  function teams() {
    const { agent, find } = setUp();
    for (const team of ["billing", "legal", "sales"]) {
      const content = `Refunds of ${team} take nine days.`;
      agent.registry.register({ name: team, description: "refund rules", content, metadata: { team } });
    }
    const ask = async (args: object, call: QueryCall) => {
      const { data } = await find("query").run({ text: "refunds", ...args }, call);
      return data.message ?? data.context.passages.map(({ source }) => source).sort();
    };
    return { ask, find };
  }

  test("a model narrows the sources, and learns of no other", async () => {
    const { ask, find } = teams();
    const call = { sources: ["billing", "legal"] };
    expect(await ask({}, call)).toEqual(["billing", "legal"]);
    expect(await ask({ sources: ["legal"] }, call)).toEqual(["legal"]);
    expect(await ask({ sources: ["sales"] }, call)).toBe(
      'No source is named "sales". Choose from ["billing","legal"].',
    );
    const { data } = await find("discover").run({ context: "refund rules", limit: 1 }, { sources: ["sales"] });
    expect(data.sources).toMatchObject([{ name: "sales" }]);
  });

  test("a model narrows the filter, and cannot lift it", async () => {
    const { ask } = teams();
    const call = { filter: { team: ["billing", "legal"] } };
    for (const filter of [null, {}]) expect(await ask({ filter }, call)).toEqual(["billing", "legal"]);
    expect(await ask({ filter: { team: "legal" } }, call)).toEqual(["legal"]);
    for (const team of ["sales", ["legal", "sales"], []])
      expect(await ask({ filter: { team } }, call)).toContain('"team" is set by the application');
    expect(await ask({ filter: { team: "sales" } }, { filter: { team: undefined } })).toContain("has no value");
  });

  test("a follow-up is searched with the bound history", async () => {
    const { data } = await teams()
      .find("query")
      .run({ text: "and for legal?" }, { history: ["How long do refunds take?"] });
    expect(data.searched_for).toBe("How long do refunds take? and for legal?");
  });
});
