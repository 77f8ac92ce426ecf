import { MemoryVectorStore } from "@langchain/classic/vectorstores/memory";
import { Document } from "@langchain/core/documents";
import { AIMessage, HumanMessage, SystemMessage } from "@langchain/core/messages";
import { RunnableLambda } from "@langchain/core/runnables";
import { FakeRetriever } from "@langchain/core/utils/testing";
import { countTokens } from "@pystreammcp/core";
import { createAgent } from "langchain";
import { describe, expect, it, vi } from "vitest";
import { createTools, historyMiddleware, PyStreamMCPRetriever, PyStreamMCPTool } from "../src/index.ts";
import { call, EVIDENCE, LOG, newAgent, scripted } from "./helpers.ts";
import { agentOn, CHUNKS, found, REFUSED, TopicEmbeddings } from "./stores.ts";

const store = await MemoryVectorStore.fromDocuments(CHUNKS, new TopicEmbeddings());
const ofAcme = ({ metadata }) => metadata.tenant === "acme";
const LEGAL = ["acme legal 2023", "acme legal 2024"];
const run = (options) => ({
  configurable: Object.fromEntries(Object.entries(options).map(([key, value]) => [`pystreammcp_${key}`, value])),
});

/** A store of a type that the adapter does not know. */
function otherStore(search) {
  const other = new MemoryVectorStore(new TopicEmbeddings());
  return Object.assign(other, { _vectorstoreType: () => "other", similaritySearch: vi.fn(search) });
}

describe("retrieverSource", () => {
  it("adds each query's filter to a shared retriever's own, and leaves that as it was", async () => {
    const retriever = store.asRetriever({ k: 3, filter: ofAcme });
    const agent = agentOn(retriever);
    const filters = [{ team: "legal" }, { tags: "legal", year: "2024" }, { tenant: "globex" }];
    expect(await Promise.all(filters.map((filter) => found(agent, filter)))).toEqual([LEGAL, [LEGAL[1]], []]);
    expect(await found(agent, undefined)).toHaveLength(3);
    expect([retriever.k, retriever.filter]).toEqual([3, ofAcme]);
    await expect(found(agent, { year: { gt: 2023 } })).rejects.toMatchObject(REFUSED);
  });

  it("gives an unknown store single values, and refuses what it may not or does not apply", async () => {
    const honest = otherStore(async () => CHUNKS.filter((chunk) => ofAcme(chunk) && chunk.metadata.team === "legal"));
    const agent = agentOn(honest.asRetriever({ filter: { tenant: "acme" } }));
    expect(await found(agent, { team: "legal" })).toEqual(LEGAL);
    expect(await found(agent, { tenant: "globex" })).toEqual([]);
    expect(honest.similaritySearch.mock.calls.map(([, , filter]) => filter)).toEqual([
      { tenant: "acme", team: "legal" },
    ]);
    for (const filter of [{ team: ["legal"] }, { team: "billing" }, { taem: "legal" }])
      await expect(found(agent, filter)).rejects.toMatchObject(REFUSED);
    await expect(found(agentOn(honest.asRetriever({ filter: "a = 1" })), { b: 2 })).rejects.toMatchObject(REFUSED);
  });

  it("filters the answer of a retriever that has no store, and says that more may match", async () => {
    const agent = agentOn(new FakeRetriever({ output: CHUNKS.slice(149, 152) }));
    expect(await found(agent, { team: "legal" })).toEqual(LEGAL);
    const { warnings } = await agent.query("refunds", { filter: { team: "legal" } });
    expect(warnings.map(({ code }) => code)).toContain("search_incomplete");
    await expect(found(agent, { taem: "legal" })).rejects.toMatchObject(REFUSED);
  });

  it("lets withFilter apply or refuse a filter, and still checks the answer", async () => {
    const withFilter = ({ since }, { limit }) =>
      since && store.asRetriever(limit, (chunk) => ofAcme(chunk) && chunk.metadata.year >= since);
    const agent = agentOn(new FakeRetriever({ output: [] }), { withFilter });
    expect(await found(agent, { since: 2150 })).toEqual(["acme billing 2150"]);
    await expect(found(agent, { team: "legal" })).rejects.toMatchObject(REFUSED);
    await expect(found(agent, { since: 2150, team: "legal" })).rejects.toMatchObject(REFUSED);
  });
});

describe("PyStreamMCPRetriever", () => {
  function teams() {
    const agent = newAgent();
    for (const name of ["billing", "legal", "sales"])
      agent.registry.register({ name, description: name, content: `Refunds by ${name}.`, metadata: { team: name } });
    return agent;
  }

  it("lets a run narrow its sources and filter, and never widen them", async () => {
    for (const [own, narrow, wide] of [
      [{ sources: ["billing", "legal"] }, { sources: ["legal"] }, { sources: ["sales"] }],
      [{ filter: { team: ["billing", "legal"] } }, { filter: { team: "legal" } }, { filter: { team: "sales" } }],
    ]) {
      const retriever = new PyStreamMCPRetriever({ agent: teams(), ...own });
      const names = async (options) =>
        (await retriever.invoke("refunds", run(options))).map(({ metadata }) => metadata.source).sort();
      expect([await names({ filter: {} }), await names(narrow)]).toEqual([["billing", "legal"], ["legal"]]);
      for (const options of [wide, { filter: { team: undefined } }, { filter: "legal" }, { sources: "legal" }])
        await expect(names(options)).rejects.toMatchObject({ code: "invalid_argument" });
    }
  });

  it("binds the query tools in the same way", async () => {
    const [query, discover] = createTools(teams(), { sources: ["billing", "legal"] });
    expect(await query.invoke({ text: "refunds" }, run({ filter: { team: "legal" } }))).not.toMatch(/billing|sales/);
    expect(await discover.invoke({ context: "sales" })).not.toContain("sales");
    const tool = new PyStreamMCPTool({ agent: teams(), filter: { team: "legal" } });
    expect((await tool.invoke({ text: "refunds" })).match(/Refunds by \w+/g)).toEqual(["Refunds by legal"]);
    expect(await tool.invoke({ text: "refunds", filter: { team: "sales" } })).not.toContain("Refunds by");
  });

  it("searches a follow-up with LangChain's messages, or as a run rewrites it", async () => {
    const asked = [];
    const agent = agentOn(RunnableLambda.from((question) => (asked.push(question) ? [CHUNKS[0]] : [])));
    const retriever = new PyStreamMCPRetriever({ agent });
    const history = [
      new SystemMessage("Be brief."),
      new HumanMessage("How long do refunds take?"),
      new AIMessage("A day."),
    ];
    const rewrite = vi.fn(() => "refunds abroad");
    await retriever.invoke("and abroad?", run({ history }));
    await retriever.invoke("and abroad?", run({ history, rewrite }));
    expect(await retriever.invoke("Thanks!", run({ history }))).toEqual([]);
    expect(asked).toEqual([expect.stringMatching(/refunds take.*abroad/), "refunds abroad"]);
    expect(rewrite.mock.calls[0][1].map(({ role }) => role)).toEqual(["user", "assistant"]);
  });

  it("gives the query tools their own history and a run's", async () => {
    const rewrite = vi.fn(() => "refunds by legal");
    const options = { history: [new HumanMessage("First.")], rewrite };
    for (const tool of [createTools(teams(), options)[0], new PyStreamMCPTool({ agent: teams(), ...options })]) {
      expect(await tool.invoke({ text: "and there?" }, run({ history: ["Second."] }))).toContain("Refunds by legal");
      expect(rewrite.mock.lastCall[1].map(({ content }) => content)).toEqual(["First.", "Second."]);
    }
  });

  it("cites lines and pages with the quote, and ends with the notes, within the budget", async () => {
    const log = new Document({ pageContent: LOG, metadata: { source: "orders.log", loc: { lines: { from: 101 } } } });
    const agent = agentOn(new FakeRetriever({ output: [log, CHUNKS[0]] }));
    agent.registry.register({
      name: "down",
      description: "refunded",
      local: true,
      search: () => Promise.reject("Down."),
    });
    const documents = await new PyStreamMCPRetriever({ agent, maxTokens: 300 }).invoke("refunded");
    const text = documents.map(({ pageContent }) => pageContent).join("\n\n");
    expect(text).toContain('[No answer from: "down"]');
    expect(text).toBe((await agent.query("refunded", { maxTokens: 300 })).text);
    expect(await countTokens(text)).toBeLessThanOrEqual(300);

    const of = (source) => documents.find(({ metadata }) => metadata.source === source).metadata;
    const { loc, pystreammcp } = of("orders.log");
    const citation = pystreammcp.citations.find(({ citedText }) => citedText.includes(EVIDENCE));
    expect(citation).toMatchObject({ type: "citation", title: "orders.log" });
    const { from, to } = citation.lines;
    expect(
      LOG.split("\n")
        .slice(from - 101, to - 100)
        .join("\n"),
    ).toBe(citation.citedText.trimEnd());
    expect([loc.lines.from <= 1335, loc.lines.to >= 1335, typeof pystreammcp.confidence]).toEqual([
      true,
      true,
      "number",
    ]);
    expect(of("acme/billing.pdf")).toMatchObject({
      loc: { pageNumber: 3 },
      pystreammcp: { citations: [{ location: "acme/billing.pdf p.3", pages: { from: 3, to: 3 } }] },
    });
  });

  it("runs a retriever behind it as its child", async () => {
    const starts = [];
    const handleRetrieverStart = (_, query, id, parent, _tags, _metadata, name) =>
      starts.push({ query, id, parent, name });
    const handler = { handleRetrieverStart, handleRetrieverEnd: vi.fn(), awaitHandlers: true };
    const retriever = new PyStreamMCPRetriever({ agent: agentOn(store.asRetriever()) });
    const queries = ["refunds", "refunds in days"];
    await Promise.all(queries.map((query) => retriever.invoke(query, { callbacks: [handler], runName: "ours" })));
    for (const query of queries) {
      const [ours, child] = starts.filter((start) => start.query === query);
      expect([ours.name, ours.parent, child.name, child.parent]).toEqual(["ours", undefined, undefined, ours.id]);
    }
    expect(handler.handleRetrieverEnd).toHaveBeenCalledTimes(4);
  });
});

it("keeps 200 turns of retrieved passages within a history budget", async () => {
  const agent = agentOn(store.asRetriever());
  const [query] = createTools(agent);
  const messages = [];
  for (let turn = 0; turn < 200; turn++) {
    const toolCall = { type: "tool_call", id: `${turn}`, name: query.name, args: { text: `refunds ${turn}` } };
    const asks = new AIMessage({ content: "", tool_calls: [toolCall] });
    messages.push(new HumanMessage(`Refunds ${turn}?`), asks, await query.invoke(toolCall), new AIMessage("Soon."));
  }
  const { model, requests } = await scripted([call(query.name, { text: "refunds" }), "Done."]);
  const middleware = [historyMiddleware(agent, { maxTokens: 12_000 })];
  await createAgent({ model, tools: [query], middleware }).invoke({ messages: [...messages, new HumanMessage("Go.")] });
  const texts = requests[1].messages.map(({ content }) => (typeof content === "string" ? content : ""));
  expect(await countTokens(texts.join(""))).toBeLessThanOrEqual(12_000);
  expect([texts[2], texts.at(-1)]).toEqual([
    expect.stringContaining("earlier result"),
    expect.stringContaining("took"),
  ]);
});
