import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Agent } from "@pystreammcp/core";
import { SqliteStore } from "@pystreammcp/local";
import { createApp, type MountableApp } from "@pystreammcp/mcp-server";
import { UsageRecorder } from "@pystreammcp/mcp-server/internal/usage";
import * as z from "zod";
import { median, type Report, thousands, times } from "../report.ts";
import { milliseconds } from "../speed/timing.ts";

const [FEW, MANY] = [10_000, 1_000_000];
const [CLIENTS, AGENTS, SERVERS, TOOLS, DAYS] = [3, 8, 5, 40, 29];
const ROUNDS = 21;
const reply = z.object({ totals: z.object({ calls: z.number() }) });

/** Goes through the recorder itself, so the store holds what a month of use would leave. */
async function record(calls: number): Promise<void> {
  const store = new SqliteStore();
  const usage = new UsageRecorder({ store, agent: new Agent({ agentId: "bench" }) });
  let seed = 1;
  const below = (bound: number) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % bound;
  };
  const now = Date.now();
  for (let call = 1; call <= calls; call++) {
    const tool = below(TOOLS);
    usage.record({
      scope: `client${below(CLIENTS)}`,
      agent: `agent${below(AGENTS)}`,
      surface: "http",
      tool: `server${tool % SERVERS}_tool${tool}`,
      server: `server${tool % SERVERS}`,
      startedAt: now - DAYS * 86_400_000 * (1 - call / calls),
      durationMs: 2 ** (below(100) / 10),
      failed: below(50) === 0,
      fields: below(3) === 0 ? { baseline_tokens: 2000 + below(50_000), optimized_tokens: below(2000) } : {},
    });
    if (call % 2000 === 0) await usage.flush();
  }
  await usage.close();
  await store.close();
}

async function callsIn(app: MountableApp, range: string): Promise<number> {
  const response = await app.fetch(new Request(`http://localhost/dashboard/data?range=${range}`));
  return reply.parse(await response.json()).totals.calls;
}

export async function dashboardScaling(_data: string, scratch: string): Promise<Report> {
  const config = join(scratch, "pystreammcp.json");
  writeFileSync(config, "{}");
  const home = process.env.PYSTREAMMCP_HOME;
  const failures: string[] = [];
  const open = async (calls: number) => {
    process.env.PYSTREAMMCP_HOME = join(scratch, String(calls));
    await record(calls);
    const app = await createApp({ config });
    const reported = await callsIn(app, "30d");
    if (reported !== calls) failures.push(`The dashboard reports ${reported} of ${calls} calls.`);
    return app;
  };
  const [few, many] = [await open(FEW), await open(MANY)];
  if (home === undefined) delete process.env.PYSTREAMMCP_HOME;
  else process.env.PYSTREAMMCP_HOME = home;
  const rows: string[][] = [];
  for (const range of ["24h", "7d", "30d"]) {
    const ratios: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      ratios.push((await milliseconds(() => callsIn(many, range))) / (await milliseconds(() => callsIn(few, range))));
    }
    rows.push([range, times(median(ratios)), "at most 3×"]);
  }
  await Promise.all([few.close(), many.close()]);
  return {
    title: "The dashboard's data as calls add up",
    method: `Generated calls by ${CLIENTS} clients and ${AGENTS} agents to ${TOOLS} tools, spread over ${DAYS} days, are recorded in SQLite. \`GET /dashboard/data\` is then timed on each store in turn: the median of ${ROUNDS} ratios.`,
    columns: ["range", `time with ${thousands(MANY)} calls against ${thousands(FEW)}`, "target"],
    rows,
    notes:
      "The time follows how many agents, sources and tools appear in each period, not how many calls they made. The smaller store has about 14 calls an hour, so most tools are absent from its hours, and the 24-hour range differs most.",
    failures,
  };
}
