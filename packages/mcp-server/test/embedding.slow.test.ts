import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { placeOf } from "../../semantic/src/model-files.ts";
import { connect, eventually } from "./clients.ts";
import { outcomeOf, Sandbox } from "./sandbox.ts";
import { serverProcess } from "./server-process.ts";

const ANSWER = "Employees who are ill must phone their manager before nine and bring a note from a physician.";
const QUESTION = "feeling sick, doctor?";
const section = (at: number) =>
  `## Warehouse ${at}\n\n${`The car park behind warehouse ${at} opens at six, and permits are at the front desk. `.repeat(5)}`;

/** The sandbox has a home of its own, so it is told where the models are. */
function handbook(pages: number, config = ""): Sandbox {
  const sandbox = new Sandbox({
    "docs/absence.md": `# Absence\n\n${ANSWER}\n`,
    "pystreammcp.toml": `${config}\n[sources.docs]\npaths = ["docs"]\n`,
  });
  for (let page = 0; page < pages; page++) {
    sandbox.write(`docs/${page}.md`, Array.from({ length: 10 }, (_, at) => section(page * 10 + at)).join("\n\n"));
  }
  const { HF_ENDPOINT = "", NODE_EXTRA_CA_CERTS = "" } = process.env;
  Object.assign(sandbox.env, { PYSTREAMMCP_MODELS: `${placeOf("any").folder}/..`, HF_ENDPOINT, NODE_EXTRA_CA_CERTS });
  return sandbox;
}

const index = async (sandbox: Sandbox) => (await sandbox.json(["index", "--semantic"])).sources[0];

test("query and index embed into one index, and after an edit only its passages", async () => {
  const sandbox = handbook(2);
  expect((await sandbox.run(["query", QUESTION, "--semantic"])).stdout).toContain(ANSWER);
  expect(await index(sandbox)).toMatchObject({ files: 3, added: 0, embedded: 0 });
  sandbox.write("docs/new.md", "Lunch is at noon.");
  expect((await sandbox.run(["index", "--semantic"])).stdout).toMatch(/1 added.*\d+ passages \(1 embedded\)/);
  const { stderr } = await sandbox.run(["query", "zeppelin mooring fees", "--semantic"]);
  expect(stderr.match(/^warning: No /gm)).toHaveLength(1);
  expect(stderr).not.toContain("--semantic");
});

test("a file that may not be read is not embedded", async () => {
  const sandbox = handbook(0);
  sandbox.write("docs/.env", "password: hunter2");
  sandbox.link("docs/env.txt", "docs/.env");
  expect(await index(sandbox)).toMatchObject({ files: 1, embedded: 1 });
});

test("index needs its model, unless there is a fallback", async () => {
  const table = '[semantic]\nembedder = "./none"\n';
  expect((await handbook(0, table).run(["index"])).code).toBe(1);
  expect(await handbook(0, `${table}fallback = true`).run(["index"])).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("Indexed by words alone"),
  });
});

test("a server stops cleanly while it embeds, and the next process goes on from there", async () => {
  const sandbox = handbook(100, "[semantic]\nthreads = 1");
  const child = sandbox.start(["mcp"]);
  const send = (message: object) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const clientInfo = { name: "test", version: "1" };
  send({ id: 1, method: "initialize", params: { protocolVersion: "2025-11-25", capabilities: {}, clientInfo } });
  await once(child.stdout, "data");
  send({ id: 2, method: "tools/list" });
  await sleep(8000);
  child.stdin.end();
  expect(await outcomeOf(child)).toMatchObject({ code: 0, stderr: "" });
  const { passages, embedded } = await index(sandbox);
  expect(embedded).toBeLessThan(passages);
});

test("a server answers by words until all is embedded, and does not keep those answers", async () => {
  const { request, lines } = await serverProcess(handbook(60, "[semantic]\nthreads = 1"));
  await request("/agents", { agent_id: "a" });
  const early = await request("/query", { text: QUESTION });
  expect(early.warnings).toContainEqual(expect.objectContaining({ code: "search_incomplete" }));
  await eventually(() => expect(lines.join()).toContain("source embedded"));
  const late = await request("/query", { text: QUESTION });
  expect([late.cached, late.context.text]).toEqual([undefined, expect.stringContaining(ANSWER)]);
});

test("a federated question is searched by meaning in the source's index", async () => {
  const sandbox = handbook(1, "[semantic]");
  await index(sandbox);
  const { tool } = await connect(sandbox, ["-c", sandbox.path("pystreammcp.toml"), "--toolsets", "orchestration"]);
  const { content } = await tool("execute_federated_query", { query: QUESTION, projects: ["docs"] });
  expect(content[0].text).toContain(ANSWER);
});
