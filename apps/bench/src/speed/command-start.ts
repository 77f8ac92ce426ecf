import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { command } from "../gateway/peers.ts";
import type { Report } from "../report.ts";
import { medianRatio } from "./timing.ts";

const ROUNDS = 21;
const TWO_LINES = "Tests  12 passed (12)\nDuration  3.03s\n";

/** Each round has a log of its own, so that none is already in the store. */
function logOf(bytes: number, round: number): string {
  let log = "";
  for (let line = 0; log.length < bytes; line++) {
    const time = new Date(Date.UTC(2026, 0, 1 + round) + line * 1370).toISOString();
    const id = (Math.imul(line + 1, 0x9e3779b1) >>> 0).toString(16);
    const event = line === 40 ? "ERROR the certificate has expired" : `INFO GET /orders/${line} 200 ${line % 90} ms`;
    log += `${time} ${event} request=${id}\n`;
  }
  return log;
}

export async function commandStart(_data: string, scratch: string): Promise<Report> {
  const config = join(scratch, "budget.toml");
  writeFileSync(config, "max_tokens = 2000\n");
  function node(args: string[], input: string): string {
    const env = { PYSTREAMMCP_HOME: scratch };
    const { status, stdout, stderr } = spawnSync(process.execPath, args, {
      input,
      env,
      cwd: scratch,
      encoding: "utf8",
    });
    if (status !== 0) throw new Error(`${args.join(" ")} failed: ${stderr}`);
    return stdout;
  }
  function ratio(inputOf: (round: number) => string, fits: boolean, ...flags: string[]): Promise<string> {
    const inputs = Array.from({ length: ROUNDS }, (_, round) => inputOf(round));
    const optimize = (round: number) => {
      const input = inputs[round] ?? "";
      const isWhole = node(command("optimize", ...flags).args, input) === input;
      if (isWhole !== fits) throw new Error(`${input.length} bytes were ${isWhole ? "not " : ""}cut.`);
    };
    return medianRatio(ROUNDS, optimize, () => node(["-e", "0"], ""));
  }
  return {
    title: "Start of the command",
    method:
      "`pystreammcp optimize` reads a pipe, with the default budget of 2,000 tokens, and takes turns with `node -e 0`. " +
      `Each figure is the ratio of the medians of ${ROUNDS} runs, from start to exit.`,
    columns: ["input", "against `node -e 0`"],
    rows: [
      ["two lines, which fit by their size", await ratio(() => TWO_LINES, true)],
      ["the same, with a config file", await ratio(() => TWO_LINES, true, "--config", config)],
      ["a 3 KB log, which is counted and fits", await ratio((round) => logOf(3000, round), true)],
      ["a 17 KB log, which is cut and stored", await ratio((round) => logOf(17_000, round), false)],
    ],
  };
}
