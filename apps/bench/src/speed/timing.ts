import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import * as z from "zod";
import { median, times } from "../report.ts";

export async function milliseconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The two alternate, so that a busy moment of the machine falls on both. */
export async function medianRatio(
  rounds: number,
  ours: (round: number) => unknown,
  theirs: (round: number) => unknown,
) {
  const own: number[] = [];
  const base: number[] = [];
  for (let round = 0; round < rounds; round++) {
    base.push(await milliseconds(() => theirs(round)));
    own.push(await milliseconds(() => ours(round)));
  }
  return times(median(own) / median(base));
}

const costSchema = z.object({ ms: z.number(), addedBytes: z.number() });
export type Cost = z.infer<typeof costSchema>;

/** Runs `job.ts` in a process of its own, since peak memory cannot be reset. */
export function runJob(...args: string[]): Cost {
  const script = fileURLToPath(new URL("job.js", import.meta.url));
  return costSchema.parse(JSON.parse(execFileSync(process.execPath, [script, ...args], { encoding: "utf8" })));
}
