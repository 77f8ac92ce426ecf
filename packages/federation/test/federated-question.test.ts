import { Agent } from "@pystreammcp/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { Orchestrator } from "../src/index.ts";
import { orchestrationOperations } from "../src/operations/index.ts";

const TEXT = `Refunds are approved by the finance lead.\n\n${"The ledger lists the fees of each year.\n\n".repeat(200)}`;

function setUp(search) {
  const orchestrator = new Orchestrator({ servers: [] });
  onTestFinished(() => orchestrator.close());
  const agent = new Agent({ agentId: "test" });
  agent.registry.register({ name: "docs", description: "docs", search });
  const operations = orchestrationOperations(async () => ({ orchestrator, agent, allowedHosts: [] }));
  const operation = operations.find(({ name }) => name === "execute_federated_query");
  return (query, more = {}) => operation.run({ query, projects: ["docs"], ...more }, {});
}

test("a poor match is named, to the model too, and is no saving", async () => {
  const ask = setUp(async () => [TEXT]);
  const [good, poor] = [await ask("Who approves refunds?"), await ask("zeppelin mooring mast fees abroad")];
  expect(good.data.warnings).toEqual([]);
  expect(poor.text).toContain("No good match");
  expect(poor.data).toMatchObject({
    warnings: [{ code: "no_good_match" }],
    baseline_tokens: poor.data.optimized_tokens,
  });
  expect(poor.data.confidence).toBeLessThan(good.data.confidence);
});

test("a source is asked for passages, and an incomplete answer is not kept for an outage", async () => {
  const search = vi.fn().mockRejectedValue(new Error("down"));
  search.mockImplementationOnce(async (_question, _limit, _signal, { warn }) => {
    warn({ code: "search_incomplete", message: "Still embedding." });
    return [TEXT];
  });
  const ask = setUp(search);
  const options = { fallback_strategy: "use_cache" };
  expect((await ask("refunds", options)).data.warnings).toMatchObject([{ code: "search_incomplete" }]);
  expect(search.mock.calls[0][3].passages).toMatchObject({ asked: { text: "refunds" }, depth: 50 });
  expect((await ask("refunds", options)).isError).toBe(true);
});
