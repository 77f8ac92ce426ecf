import { ContextualCompressionRetriever } from "@langchain/classic/retrievers/contextual_compression";
import { Document } from "@langchain/core/documents";
import { ChatPromptTemplate } from "@langchain/core/prompts";
import { RunnableLambda, RunnablePassthrough, RunnableSequence } from "@langchain/core/runnables";
import { FakeRetriever } from "@langchain/core/utils/testing";
import { countTokens } from "@pystreammcp/core";
import { describe, expect, it, vi } from "vitest";
import { PyStreamMCPCompressor, PyStreamMCPRetriever, retrieverSource } from "../src/index.ts";
import { BUDGET, EVIDENCE, LOG, lastContent, newAgent, scripted } from "./helpers.ts";

const log = new Document({ id: "7", pageContent: LOG, metadata: { source: "orders.log", team: "shop" } });
const note = new Document({ pageContent: "Money goes back within five days.", metadata: { source: "faq.md" } });
const joined = (documents) => documents.map(({ pageContent }) => pageContent).join("\n\n");
const as = (scope) => ({ configurable: { pystreammcp_scope: scope } });

function agentOver(...retrievers) {
  const agent = newAgent();
  for (const [at, retriever] of retrievers.entries())
    agent.registry.register(retrieverSource(retriever, { name: `source${at}`, description: "refunded orders" }));
  return agent;
}
const finding = (...output) => new FakeRetriever({ output });
const cause = new Error("connection refused");
const failing = RunnableLambda.from(() => Promise.reject(cause));

describe("PyStreamMCPRetriever", () => {
  it("gives a chain cited context within the budget", async () => {
    const { model, requests } = await scripted(["1234"]);
    const retriever = new PyStreamMCPRetriever({ agent: agentOver(finding(log)), maxTokens: 150 });
    await RunnableSequence.from([
      { context: retriever.pipe(joined), question: new RunnablePassthrough() },
      ChatPromptTemplate.fromMessages([
        ["system", "{context}"],
        ["user", "{question}"],
      ]),
      model,
    ]).invoke("Which was refunded?");
    const { content } = requests[0].messages[0];
    expect(content).toContain("[orders.log:");
    expect(content).toContain(EVIDENCE);
    expect(await countTokens(content)).toBeLessThanOrEqual(150);
    expect(lastContent(requests[0])).toBe("Which was refunded?");
  });

  it("keeps metadata, names a failed source, and reports to the callbacks", async () => {
    const handler = { handleRetrieverStart: vi.fn(), handleRetrieverEnd: vi.fn(), awaitHandlers: true };
    const retriever = new PyStreamMCPRetriever({ agent: agentOver(finding(log), failing), tags: ["own"] });
    const documents = await retriever.invoke("refunded", { callbacks: [handler], tags: ["run"] });
    const pystreammcp = { source: "source0", handle: expect.any(String), warnings: [{ code: "source_failed" }] };
    expect(documents).toMatchObject([{ metadata: { source: "orders.log", team: "shop", pystreammcp } }]);
    expect(handler.handleRetrieverStart.mock.calls[0][4]).toEqual(["run", "own"]);
    expect(handler.handleRetrieverEnd.mock.lastCall[0]).toBe(documents);
  });

  it("rejects with the code and cause when its only source fails", async () => {
    const handler = { handleRetrieverError: vi.fn(), awaitHandlers: true };
    const run = new PyStreamMCPRetriever({ agent: agentOver(failing) }).invoke("refunded", { callbacks: [handler] });
    await expect(run).rejects.toMatchObject({ code: "source_failed", cause });
    expect(handler.handleRetrieverError).toHaveBeenCalledOnce();
  });

  it("hands each run's scope and signal on to a retriever behind it", async () => {
    const mine = RunnableLambda.from((_, { configurable }) => [
      new Document({ pageContent: `for ${configurable.pystreammcp_scope}` }),
    ]);
    const retriever = new PyStreamMCPRetriever({ agent: agentOver(mine), scope: "c" });
    const answers = await retriever.batch(["refunded", "refunded", "refunded"], [as("a"), as("b"), {}]);
    expect(answers.map((documents) => joined(documents).slice(-5))).toEqual(["for a", "for b", "for c"]);

    const controller = new AbortController();
    let seen: AbortSignal | undefined;
    const hanging = RunnableLambda.from((_, { signal }) => {
      seen = signal;
      return new Promise(() => controller.abort(new Error("user left")));
    });
    const run = new PyStreamMCPRetriever({ agent: agentOver(hanging) }).invoke("refunded", {
      signal: controller.signal,
    });
    await expect(run).rejects.toThrow("user left");
    expect(seen?.aborted).toBe(true);
  });
});

describe("retrieverSource", () => {
  it("keeps a match by meaning, and cites a chunk by the lines of its file", async () => {
    const chunk = new Document({ ...note, metadata: { source: "faq.md", loc: { lines: { from: 40, to: 40 } } } });
    const { text } = await agentOver(finding(chunk)).query("refunded");
    expect(text).toBe(`[faq.md:40]\n${note.pageContent}`);
  });
});

describe("PyStreamMCPCompressor", () => {
  const compressing = (fields, ...documents) =>
    new ContextualCompressionRetriever({
      baseRetriever: finding(...documents),
      baseCompressor: new PyStreamMCPCompressor({ agent: newAgent(), ...fields }),
    });

  it("fits documents to one budget, with their ids and metadata", async () => {
    const documents = await compressing({}, note, log).invoke("refunded");
    expect(await countTokens(joined(documents))).toBeLessThanOrEqual(BUDGET);
    expect(documents[0]).toMatchObject({
      id: "7",
      pageContent: expect.stringContaining(EVIDENCE),
      metadata: log.metadata,
    });
    expect(log.pageContent).toBe(LOG);
  });

  it("returns documents that fit as they are", async () => {
    expect((await compressing({}, note).invoke("refunded"))[0]).toBe(note);
    expect(await compressing({}).invoke("refunded")).toEqual([]);
  });

  it("stores originals in the scope of the run around it", async () => {
    const agent = newAgent();
    const chain = RunnableLambda.from((question) => compressing({ agent }, log).invoke(question));
    const [{ metadata }] = await chain.invoke("refunded", as("a"));
    const { handle } = metadata.pystreammcp;
    expect((await agent.expand(handle, { scope: "a" })).text).toContain("order 0 shipped");
    await expect(agent.expand(handle)).rejects.toMatchObject({ code: "unknown_handle" });
  });

  it("rejects with a code when nothing fits", async () => {
    await expect(compressing({ maxTokens: 3 }, log).invoke("refunded")).rejects.toMatchObject({
      code: "budget_too_small",
    });
  });
});
