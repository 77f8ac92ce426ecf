// Every later release must open the stores in fixtures/stores, so none of them is ever rewritten.
// To add this release's: NEW_STORE_FIXTURE=<version> pnpm vitest run released-stores
import { constants, copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { SqliteStore } from "@pystreammcp/local";
import { afterEach, expect, test, vi } from "vitest";
import { resolveSettings } from "../src/config/settings.ts";
import { startServer } from "../src/surfaces/server/start.ts";
import { atEnd, LONG_LOG, REFUNDS, Sandbox } from "./sandbox.ts";

const STORES = join(import.meta.dirname, "fixtures", "stores");
const QUESTION = { text: "Who approves a large refund?", agent_id: "support" };
// No server is configured, so this event never happens and nothing is sent.
const WEBHOOK = { webhook_id: "ops", url: "https://hooks.invalid/mcp", events: ["mcp.unavailable"] };
const LISTINGS = ["/agents", "/sources", "/metrics/support", "/orchestration/webhooks"];

afterEach(() => vi.useRealTimers());

/** A project whose clock stands at `time`, so that what its store holds never expires. */
function projectAt(time: string) {
  vi.useFakeTimers({ toFake: ["Date"], now: new Date(time) });
  const sandbox = new Sandbox({ "pystreammcp.json": JSON.stringify({ allowed_hosts: ["hooks.invalid"] }) });
  mkdirSync(sandbox.path("../data"));
  process.env.PYSTREAMMCP_HOME = sandbox.env.PYSTREAMMCP_HOME;

  async function serve() {
    const settings = await resolveSettings({ config: sandbox.path("pystreammcp.json"), agentId: "server" });
    // Records belong to their config's path, and the sandbox's differs in each run.
    const fixed = { ...settings, projectId: "/project/pystreammcp.json" };
    const { url, close } = await startServer(fixed, { port: 0, env: {}, log() {} });
    atEnd(close);
    async function request(path: string, body?: object) {
      const response = await fetch(url + path, { method: body ? "POST" : "GET", body: JSON.stringify(body) });
      const text = await response.text();
      expect(response.ok, text).toBe(true);
      return JSON.parse(text);
    }
    return { request, close };
  }
  return { file: sandbox.path("../data/store.db"), serve };
}

async function entriesIn(path: string) {
  const store = new SqliteStore({ path });
  const entries: Record<string, string | undefined> = {};
  for (const space of ["originals", "cache", "registrations"] as const) {
    for (const key of (await store.keys(space)).sort()) entries[`${space} ${key}`] = await store.get(space, key);
  }
  await store.close();
  return entries;
}

const LOG = LONG_LOG.slice(0, 4000);
const version = process.env.NEW_STORE_FIXTURE;
if (version) {
  test(`writes the store of ${version}`, async () => {
    const time = new Date().toISOString();
    const { file, serve } = projectAt(time);
    const { request, close } = await serve();
    await request("/agents", { agent_id: "support", name: "Support", max_tokens: 300 });
    await request("/sources", { name: "policy", description: "refund policy", content: REFUNDS });
    await request("/orchestration/webhooks", { ...WEBHOOK, secret_key: "only-for-this-test" });
    const { handle } = await request("/optimize", { text: LOG });
    await request("/query", QUESTION);
    const replies: Record<string, unknown> = {};
    for (const path of LISTINGS) replies[path] = await request(path);
    await close();

    const entries = await entriesIn(file);
    // What is still in the write-ahead log goes into the file, which is copied alone.
    const Database = createRequire(join(import.meta.dirname, "../../local/package.json"))("libsql");
    new Database(file).exec("PRAGMA wal_checkpoint(TRUNCATE)");
    mkdirSync(STORES, { recursive: true });
    copyFileSync(file, join(STORES, `${version}.db`), constants.COPYFILE_EXCL);
    writeFileSync(join(STORES, `${version}.json`), `${JSON.stringify({ time, handle, replies, entries }, null, 2)}\n`);
  });
} else {
  const versions = readdirSync(STORES).flatMap((name) => /^(.+)\.db$/.exec(name)?.[1] ?? []);
  test.each(versions)("the store that %s wrote is read back whole", async (released) => {
    const { time, handle, replies, entries } = JSON.parse(readFileSync(join(STORES, `${released}.json`), "utf8"));
    const { file, serve } = projectAt(time);
    copyFileSync(join(STORES, `${released}.db`), file);
    expect(await entriesIn(file)).toEqual(entries);

    const { request } = await serve();
    for (const path of Object.keys(replies)) expect(await request(path), path).toMatchObject(replies[path]);
    const { totals, recent_calls } = await request("/dashboard/data?range=7d");
    expect(totals).toMatchObject({ calls: 3, saved_tokens: replies["/metrics/support"].metrics.total_tokens_saved });
    expect(recent_calls).toHaveLength(3);
    expect((await request("/expand", { handle, max_tokens: 5000 })).text).toContain(LOG);
    expect((await request("/query", QUESTION)).context.text).toContain("finance lead");
  });
}
