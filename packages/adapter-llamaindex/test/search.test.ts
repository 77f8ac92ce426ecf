import { countTokens } from "@pystreammcp/core";
import {
  CallbackManager,
  ContextChatEngine,
  createMemory,
  Document,
  MetadataMode,
  SentenceSplitter,
  Settings,
  TextNode,
  VectorStoreIndex,
} from "llamaindex";
import { describe, expect, test, vi } from "vitest";
import { createTools, PyStreamMCPRetriever, withHistoryBudget } from "../src/index.ts";
import { agentOn, CASES, found, LEGAL, pages, REFUSED, TopicEmbedding, where, whose } from "./stores.ts";
import { log, newAgent, scripted } from "./support.ts";

Settings.embedModel = new TopicEmbedding();
const index = await VectorStoreIndex.fromDocuments(pages());
const ofAcme = () => index.asRetriever({ similarityTopK: 3, filters: where("tenant", "==", "acme") });
const finding = (...nodes) => ({ retrieve: async () => nodes.map((node) => ({ node })) });
const either = (...all) => ({ filters: all.flatMap(({ filters }) => filters), condition: "or" });

describe("retrieverSource", () => {
  test("adds each query's filter to a shared retriever's own, and leaves that as it was", async () => {
    const retriever = ofAcme();
    const agent = agentOn(retriever);
    expect(await Promise.all(CASES.map(([filter]) => found(agent, filter)))).toEqual(CASES.map(([, all]) => all));
    expect(await found(agent, undefined)).toHaveLength(3);
    expect([retriever.topK.TEXT, retriever.filters]).toEqual([3, where("tenant", "==", "acme")]);
    expect(await found(agentOn(ofAcme), { team: "legal" })).toEqual(LEGAL);
    for (const filter of [{ year: { $gt: 1 } }, { year: {} }, { draft: false }, { year: { in: 1 } }])
      await expect(found(agent, filter)).rejects.toMatchObject(REFUSED);
  });

  test('never joins a filter to a retriever\'s "or"', async () => {
    const withOwn = (other) => agentOn(index.asRetriever({ filters: either(where("tenant", "==", "acme"), other) }));
    expect(await found(withOwn(where("tenant", "==", "initech")), { team: "legal" })).toEqual(LEGAL);
    await expect(found(withOwn(where("year", "==", 1)), { team: "legal" })).rejects.toMatchObject(REFUSED);
  });

  test("filters the answer of another retriever, unless withFilter applies or refuses the filter", async () => {
    const three = finding(...pages().slice(149, 152));
    expect(await found(agentOn(three), { team: "legal" })).toEqual(LEGAL);
    await expect(found(agentOn(three), { taem: "legal" })).rejects.toMatchObject(REFUSED);
    const agent = agentOn(finding(), { withFilter: ({ space }) => space && three });
    expect(await found(agent, { space: "a" })).toHaveLength(3);
    for (const filter of [{ team: "legal" }, { space: "a", team: "legal" }])
      await expect(found(agent, filter)).rejects.toMatchObject(REFUSED);
  });
});

describe("PyStreamMCPRetriever", () => {
  test("takes MetadataFilters, which a call can narrow and never lift", async () => {
    const agent = agentOn(index.asRetriever());
    const retriever = new PyStreamMCPRetriever({
      agent,
      filters: where("tenant", "==", "acme"),
      filter: { team: "legal" },
    });
    const ask = async (params) =>
      whose((await retriever.retrieve({ query: "refunds", ...params })).map(({ node }) => node));
    expect(await ask({ filter: {}, sources: ["kb"] })).toEqual(LEGAL);
    expect(await ask({ preFilters: where("year", ">", 2023) })).toEqual([LEGAL[1]]);
    expect(await ask({ filters: either(where("year", "==", 2023), where("year", "==", 1)) })).toEqual([LEGAL[0]]);
    for (const params of [
      { filter: { tenant: "globex" } },
      { preFilters: where("tenant", "!=", "acme") },
      { preFilters: where("year", "==", undefined) },
      { preFilters: { year: 2024 } },
      { filters: either(where("year", "==", 2023), where("tenant", "==", "globex")) },
      { sources: ["other"] },
    ])
      await expect(ask(params)).rejects.toMatchObject({ code: "invalid_argument" });
  });

  test("the query tool is bound to a filter too", async () => {
    const [query] = createTools(agentOn(index.asRetriever()), { filter: { tenant: "globex", team: "legal" } });
    expect(new Set(String(await query.call({ text: "refunds" })).match(/by \w+ of \w+/g))).toEqual(
      new Set(["by legal of globex"]),
    );
    await expect(query.call({ text: "refunds", filter: { tenant: "acme" } })).rejects.toThrow("set by the application");
  });

  test("the query tool takes MetadataFilters, and reads a memory at each call", async () => {
    const [history, rewrite] = [createMemory(), vi.fn(() => "refunds")];
    const [query] = createTools(agentOn(index.asRetriever()), {
      filters: where("team", "==", "legal"),
      history,
      rewrite,
    });
    await history.add({ role: "user", content: "How long do refunds take?" });
    expect(await query.call({ text: "and there?" })).toContain("by legal");
    expect(rewrite.mock.lastCall[1]).toEqual([{ role: "user", content: "How long do refunds take?" }]);
  });

  test("cites a file's lines, characters and name, and ends with the notes, within the budget", async () => {
    const [agent, text] = [newAgent(), log("disk")];
    agent.registry.register({
      name: "logs",
      description: "checksum",
      search: () => [{ text, location: "var/disk.log" }],
    });
    agent.registry.register({
      name: "down",
      description: "checksum",
      local: true,
      search: () => Promise.reject("Down."),
    });
    const [{ node }] = await new PyStreamMCPRetriever({ agent }).retrieve("checksum");
    const read = node.getContent(MetadataMode.LLM);
    expect(read).toContain('[No answer from: "down"]');
    expect(read).toBe((await agent.query("checksum")).text);
    expect(await countTokens(read)).toBeLessThanOrEqual(300);
    const { start_line, end_line, file_name, pystreammcp } = node.metadata;
    const cited = text.slice(node.startCharIdx, node.endCharIdx);
    expect(cited).toContain("checksum mismatch");
    expect(
      text
        .split("\n")
        .slice(start_line - 1, end_line)
        .join("\n"),
    ).toBe(cited.trimEnd());
    expect([file_name, node.sourceNode.nodeId, typeof pystreammcp.confidence]).toEqual([
      "disk.log",
      "var/disk.log",
      "number",
    ]);
    for (const { quote, characters } of pystreammcp.passages)
      expect(text.slice(characters.from, characters.to)).toBe(quote);
  });

  test.each([2, 300])("places line %i of a split page in its document, also from the cache", async (line) => {
    const lines = Array.from({ length: 400 }, (_, at) => (at === line ? "The checksum failed." : `Item ${at} left.`));
    const document = new Document({ text: lines.join(" "), metadata: { file_name: "a.pdf", page_number: 7 } });
    const chunks = new SentenceSplitter({ chunkSize: 400, chunkOverlap: 0 }).getNodesFromDocuments([document]);
    const agent = agentOn(finding(chunks.find(({ text }) => text.includes("checksum"))), { ttlMs: 60_000 });
    for (const _ of ["asked", "cached"]) {
      const [{ node }] = await new PyStreamMCPRetriever({ agent, maxTokens: 150 }).retrieve("checksum");
      expect(node.text).toMatch(/^\[a\.pdf p\.7/);
      expect([node.metadata.page_number, node.sourceNode.nodeId]).toEqual([7, document.id_]);
      expect(document.text.slice(node.startCharIdx, node.endCharIdx)).toContain("The checksum failed.");
      for (const { quote, characters } of node.metadata.pystreammcp.passages.filter(({ characters }) => characters))
        expect(document.text.slice(characters.from, characters.to)).toBe(quote);
    }
  });

  test("keeps a chunk's lines, and claims none for a chunk that has none", async () => {
    const cite = async (metadata) => {
      const agent = agentOn(finding(new TextNode({ text: "One.\nThe checksum failed.", metadata })));
      return (await new PyStreamMCPRetriever({ agent }).retrieve("checksum"))[0].node;
    };
    expect((await cite({ file_name: "a.md", start_line: 40 })).metadata).toMatchObject({ end_line: 41 });
    const { metadata, startCharIdx } = await cite({ file_name: "a.md" });
    expect([metadata.start_line, startCharIdx]).toEqual([undefined, undefined]);
  });

  test("the events of a retriever behind it fire between its own", async () => {
    const events = [];
    const callbacks = new CallbackManager();
    for (const name of ["retrieve-start", "retrieve-end"]) callbacks.on(name, ({ detail }) => events.push(detail.id));
    const retriever = new PyStreamMCPRetriever({ agent: agentOn(ofAcme()), filter: { team: "legal" } });
    await Settings.withCallbackManager(callbacks, () => retriever.retrieve("refunds"));
    await vi.waitFor(() => expect(events.map((id) => events.indexOf(id))).toEqual([0, 1, 1, 0]));
  });

  test("follows a chat engine's memory for 200 turns, within a history budget", async () => {
    const retrieve = vi.fn(finding(new TextNode({ text: log("refunds") })).retrieve);
    const [agent, memory] = [agentOn({ retrieve }), createMemory()];
    const { llm, requests } = await scripted(() => "Soon.");
    const engine = new ContextChatEngine({
      retriever: new PyStreamMCPRetriever({ agent, history: memory, maxTokens: 300 }),
      chatModel: withHistoryBudget(agent, llm, { maxTokens: 4000 }),
      chatHistory: memory,
    });
    for (const message of ["How long do refunds take?", "and abroad?", "Thanks!"]) await engine.chat({ message });
    expect(retrieve.mock.calls.map(([{ query }]) => query)).toEqual([
      "How long do refunds take?",
      expect.stringMatching(/refunds take.*abroad/),
    ]);
    for (let turn = 3; turn < 200; turn++) await engine.chat({ message: `Was refund item ${turn} served?` });
    expect(requests.at(-1).messages).toHaveLength(400);
  });
});
