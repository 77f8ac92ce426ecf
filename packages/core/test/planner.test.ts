import { afterEach, describe, expect, test, vi } from "vitest";
import { Agent, MemoryStore, SourceRegistry } from "../src/index.ts";
import { choose } from "../src/internal-planning.ts";
import { fullDisk, range } from "./support.ts";

const QUESTION = "refund deadline";
const ANSWER = "The refund deadline is nine days.";
const HOUR = 3_600_000;
const remote = (name, text = ANSWER, extra = {}) => ({
  name,
  description: "refund rules",
  search: vi.fn(async () => [text]),
  ...extra,
});
const broken = (name) => remote(name, "", { search: vi.fn(() => Promise.reject(new Error("down"))) });
const asked = (sources) => sources.filter(({ search }) => search.mock.calls.length > 0).map(({ name }) => name);

function agentWith(sources, options = {}) {
  const registry = new SourceRegistry();
  for (const source of sources) registry.register(source);
  return new Agent({ agentId: "test", registry, ...options });
}
/** The same contents, as a new process would open them. */
const reopened = (store) => ({ get: store.get.bind(store), set: store.set.bind(store) });

afterEach(() => vi.useRealTimers());

describe("choose", () => {
  const candidates = [
    { name: "best", relevance: 10, price: 0.05, latencyMs: 900 },
    { name: "fast", relevance: 6, price: 0.05, latencyMs: 60 },
    { name: "cheap", relevance: 6, price: 0.001, latencyMs: 900, stalenessMs: 48 * HOUR },
  ];
  const chosen = (options) => choose(candidates, options).flatMap((one) => (one.chosen ? [one.candidate.name] : []));

  test("each goal has its own first choice", () => {
    const firsts = ["accuracy", "speed", "cost"].flatMap((goal) => chosen({ goal, count: 1 }));
    expect(firsts).toEqual(["best", "fast", "cheap"]);
  });

  test("money adds up, and time only for calls in a row", () => {
    const goal = "accuracy";
    expect(chosen({ goal, limits: { maxCost: 0.051 } })).toEqual(["best", "cheap"]);
    expect(chosen({ goal, limits: { maxLatencyMs: 1000 } })).toHaveLength(3);
    expect(chosen({ goal, limits: { maxLatencyMs: 1000 }, sequential: true })).toEqual(["best", "fast"]);
    expect(chosen({ goal, limits: { maxStalenessMs: HOUR } })).toEqual(["best", "fast"]);
  });
});

describe("waves", () => {
  test("go on until a paragraph covers the question, and no further", async () => {
    const sources = range(12, (i) => remote(`s${i}`, i === 4 ? ANSWER : "A refund needs a receipt."));
    const { text, plan } = await agentWith(sources).query(QUESTION);
    expect(text).toContain(ANSWER);
    expect(asked(sources)).toHaveLength(6);
    expect(plan.decisions.filter(({ stage }) => stage === "wave")).toMatchObject([
      { decision: "wave 2: s3, s4, s5", score: 0.5 },
      { decision: "stop after wave 2", score: 1 },
    ]);
  });

  test("reach a source whose description misleads, unless it has a price", async () => {
    const [free, paid] = [0, 1].map((price) => remote(`p${price}`, ANSWER, { description: "misc", price }));
    await agentWith([remote("a", "Nothing."), free, paid]).query(QUESTION);
    expect(asked([free, paid])).toEqual(["p0"]);
  });

  test("for cost, a local answer spares every remote source", async () => {
    const paid = remote("paid", ANSWER, { price: 0.01 });
    await agentWith([paid, { name: "notes", description: "wiki", content: ANSWER }]).query(QUESTION, { goal: "cost" });
    expect(asked([paid])).toEqual([]);
  });

  test("another source stands in for one that fails, and the model is told", async () => {
    const { text } = await agentWith([broken("a"), remote("b")], { goal: "cost" }).query(QUESTION);
    expect(text).toBe(`[b:1]\n${ANSWER}\n\n[No answer from: "a"]\n[Asked instead: "b"]`);
  });
});

describe("limits", () => {
  test("money holds across waves", async () => {
    const sources = range(9, (i) => remote(`s${i}`, "A refund.", { price: 0.1 }));
    const { plan, text } = await agentWith(sources).query(QUESTION, { limits: { maxCost: 0.4 } });
    expect([asked(sources).length, plan.actual.price]).toEqual([4, 0.4]);
    expect(text).toContain('[Not asked, to stay within the limits: "s4"');
  });

  test("no wave follows once the tokens or the time are spent", async () => {
    const long = range(5, (i) => remote(`s${i}`, "A refund. ".repeat(50)));
    await agentWith(long).query(QUESTION, { limits: { maxFetchedTokens: 100 } });
    const hung = range(5, (i) => remote(`s${i}`, "", { search: vi.fn(() => new Promise(() => {})) }));
    await agentWith(hung, { timeoutMs: 600_000 }).query(QUESTION, { limits: { maxLatencyMs: 30 } });
    expect([asked(long).length, asked(hung).length]).toEqual([3, 3]);
  });

  test("a wrong goal, limit or price is named", async () => {
    await expect(agentWith([]).plan("x", { goal: "cheap" })).rejects.toThrow(/goal.*balanced/);
    expect(() => agentWith([], { limits: { maxCost: -1 } })).toThrow("limits.maxCost");
    expect(() => agentWith([remote("a", "", { price: Number.NaN })])).toThrow('price of source "a"');
  });
});

test("a stale answer stands in for a source that fails, within the limit on staleness", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const source = remote("crm", ANSWER, { ttlMs: 1000 });
  const agent = agentWith([source]);
  await agent.query(QUESTION);
  source.search.mockRejectedValue(new Error("down"));
  const textAfter = async (ms, options) => {
    vi.advanceTimersByTime(ms);
    return (await agent.query(QUESTION, options)).text;
  };
  const first = await textAfter(5000);
  expect(first).toMatch(/nine days.*may be out of date: "crm"/s);
  expect(await textAfter(5000)).toBe(first);
  expect(await textAfter(0, { limits: { maxStalenessMs: 9000 } })).not.toContain("nine days");
  expect(await textAfter(2 * HOUR)).not.toContain("nine days");
});

test("gates warn, and block when strict", async () => {
  const search = () => new Promise((resolve) => setTimeout(resolve, 20, ["A refund."]));
  const gates = { minConfidence: 0.7, maxStalenessMs: HOUR, maxLatencyMs: 5 };
  const agent = agentWith([remote("old", "", { search, stalenessMs: 24 * HOUR })], { gates });
  const { warnings, text } = await agent.query(QUESTION);
  expect(warnings.map(({ code }) => code)).toEqual([
    "confidence_gate",
    "freshness_gate",
    "latency_gate",
    "no_good_match",
  ]);
  expect(text).toMatch(/may not answer.*Older than wanted: "old"]$/s);
  await expect(agent.query(QUESTION, { gates: { strict: true } })).rejects.toMatchObject({ code: "quality_gate" });
  expect((await agentWith([remote("a")]).query(QUESTION, { gates: { strict: true } })).warnings).toEqual([]);
});

describe("learning", () => {
  test("is saved in one write, serves the next process, and fades", async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    const store = new MemoryStore();
    const set = vi.spyOn(store, "set");
    const sources = [broken("a"), remote("b")];
    const agent = agentWith(sources, { store });
    for (const _ of range(5, (i) => i)) await agent.query(QUESTION);
    expect(set).not.toHaveBeenCalled();
    await agent.flush();
    expect(set).toHaveBeenCalledOnce();

    const next = agentWith(sources, { store: reopened(store), goal: "cost" });
    expect((await next.plan(QUESTION)).sources).toMatchObject([
      { name: "b", ask: true, estimate: { calls: 5, successRate: 1 } },
      { name: "a", reserve: true, reason: expect.stringContaining("29% success") },
    ]);
    vi.advanceTimersByTime(6 * 24 * HOUR);
    expect((await next.plan(QUESTION)).sources[0]).toMatchObject({ name: "a", estimate: { calls: 0 } });
  });

  test("finds again a source that had the answer, whatever its description", async () => {
    const others = range(9, (i) => remote(`s${i}`, i === 8 ? ANSWER : "Nothing.", { description: "misc" }));
    const agent = agentWith([remote("a", "Nothing."), ...others]);
    const fetches = async (options) =>
      (await agent.query(QUESTION, options)).plan.sources.filter(({ ask }) => ask).length;
    expect([await fetches(), await fetches(), await fetches({ scope: "other" })]).toEqual([10, 4, 10]);
  });

  test("starts from priors, which never keep a local source out", async () => {
    const priors = { a: { latencyMs: 3000 }, notes: { latencyMs: 1e9, tokens: 1e9 } };
    const sources = [remote("a"), remote("b"), { name: "notes", description: "wiki", content: ANSWER }];
    const limits = { maxLatencyMs: 2000, maxFetchedTokens: 10 };
    const plan = await agentWith(sources, { priors, limits }).plan(QUESTION);
    expect(plan.sources.filter(({ ask }) => ask).map(({ name }) => name)).toEqual(["b", "notes"]);
  });

  test("does without a store that fails", async () => {
    const agent = agentWith([remote("a")], { store: fullDisk() });
    await agent.query(QUESTION);
    await agent.flush();
    expect((await agent.plan(QUESTION)).sources[0].estimate.calls).toBe(1);
  });
});
