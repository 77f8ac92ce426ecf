import { existsSync, readFileSync } from "node:fs";
import { countTokens } from "@pystreammcp/core";
import { expect, test } from "vitest";
import { forbidding, type Part } from "./forbidding.ts";
import { LONG_LOG, REFUNDS, Sandbox } from "./sandbox.ts";

const without = (...parts: Part[]) => ({ NODE_OPTIONS: `--import=${forbidding(...parts)}` });
const NEVER: Part[] = ["client", "server", "wordList"];

test.concurrent("a short text passes with no vocabulary, schema, store or config parser", async () => {
  const sandbox = new Sandbox({ "a.md": REFUNDS });
  const env = without(...NEVER, "agent", "config", "sqlite", "vocabulary", "zod");
  for (const args of [[], ["a.md"]]) {
    expect(await sandbox.run(["optimize", ...args], { input: REFUNDS, env })).toMatchObject({
      code: 0,
      stdout: REFUNDS,
      stderr: "unchanged: within the budget of 2,000 tokens\n",
    });
  }
  expect(existsSync(sandbox.env.PYSTREAMMCP_HOME ?? "")).toBe(false);
});

test.concurrent("a text that must be counted to be sure adds only the vocabulary", async () => {
  const input = REFUNDS.repeat(50);
  const env = without(...NEVER, "agent", "config", "sqlite", "zod");
  expect(await new Sandbox().run(["optimize"], { input, env })).toMatchObject({
    stdout: input,
    stderr: `${await countTokens(input)} tokens\n`,
  });
});

test.concurrent("a config's budget and margin decide what fits", async () => {
  const sandbox = new Sandbox({ "pystreammcp.toml": "max_tokens = 400\nsafety_margin = 0.5" });
  const short = await sandbox.run(["optimize"], {
    input: REFUNDS,
    env: without(...NEVER, "agent", "sqlite", "vocabulary"),
  });
  expect(short).toMatchObject({ stdout: REFUNDS, stderr: "unchanged: within the budget of 200 tokens\n" });
  const { stdout } = await sandbox.run(["optimize"], { input: REFUNDS.repeat(20) });
  expect(await countTokens(stdout)).toBeLessThanOrEqual(200);
});

test.concurrent("a flag cannot pass a text whole that is over the config's ceiling", async () => {
  const sandbox = new Sandbox({ "pystreammcp.toml": "max_tokens_ceiling = 200" });
  const { stdout } = await sandbox.run(["optimize", "--max-tokens", "100000"], { input: REFUNDS.repeat(20) });
  expect(await countTokens(stdout)).toBeLessThanOrEqual(200);
});

test.concurrent("--json counts even a short text", async () => {
  const tokens = await countTokens(REFUNDS);
  expect(await new Sandbox().json(["optimize"], { input: REFUNDS })).toMatchObject({
    baseline_tokens: tokens,
    optimized_tokens: tokens,
  });
});

test.concurrent("cutting a text loads no config parser and no MCP SDK", async () => {
  const { stdout } = await new Sandbox().run(["optimize"], { input: LONG_LOG, env: without(...NEVER, "config") });
  expect(stdout).toContain("rejected the certificate");
});

test.concurrent.each<Part>(["agent", "config", "sqlite", "stemmer", "vocabulary", "zod"])(
  "these tests notice when %s is loaded",
  async (part) => {
    const sandbox = new Sandbox({ "pystreammcp.toml": "" });
    const { stderr } = await sandbox.run(["optimize"], { input: LONG_LOG, env: without(part) });
    expect(stderr).toContain("Loaded ");
  },
);

test("the bundle comes with the licences of what it holds", () => {
  const notices = readFileSync(new URL("../dist/command/THIRD-PARTY-LICENSES.txt", import.meta.url), "utf8");
  for (const name of ["zod", "commander", "gpt-tokenizer"]) expect(notices).toMatch(new RegExp(`^${name} \\d`, "m"));
});
