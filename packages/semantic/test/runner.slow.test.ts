import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";

const PRELUDE = `
  import { subscribe } from "node:diagnostics_channel";
  import { localEmbedder } from ${JSON.stringify(new URL("../dist/index.js", import.meta.url).href)};
  let runner;
  subscribe("child_process", (started) => (runner = started.process));
  const embedder = localEmbedder({ threads: 1 });
  const ask = () => embedder.embed(["hello"], { kind: "query" });
  const index = (signal) => embedder.embed(Array(100_000).fill("word ".repeat(100)), { kind: "passage", signal });
`;

/** The runner shares the host's stderr, so this resolves only once both have ended. */
async function runHost(script) {
  const host = spawn(process.execPath, ["--input-type=module", "--eval", PRELUDE + script]);
  const [stdout, stderr, [code]] = await Promise.all([text(host.stdout), text(host.stderr), once(host, "exit")]);
  return { stdout: stdout.trim(), stderr, code };
}

test("the host waits for its answers, and then ends by itself", async () => {
  const result = await runHost("await ask(); console.log((await ask())[0].length);");
  expect(result).toEqual({ stdout: "384", stderr: "", code: 0 });
});

test("work that was aborted keeps nothing alive", async () => {
  const result = await runHost(`
    const stop = new AbortController();
    index(stop.signal).catch((error) => console.log(error.name));
    await ask();
    stop.abort();
  `);
  expect(result).toEqual({ stdout: "AbortError", stderr: "", code: 0 });
});

test("a host that exits during an inference keeps its exit code", async () => {
  expect(await runHost("index(); await ask(); process.exit(7);")).toEqual({ stdout: "", stderr: "", code: 7 });
});

test("when the runner is killed its calls fail, and the next call starts another", async () => {
  const { stdout, code } = await runHost(`
    const failure = index().catch((error) => error.message);
    await ask();
    runner.kill("SIGKILL");
    console.log(await failure, (await ask())[0].length);
  `);
  expect(stdout).toMatch(/runs the models stopped \(SIGKILL\).* 384$/);
  expect(code).toBe(0);
});

test("a host's worker threads can each use a model", async () => {
  const result = await runHost(`
    import { Worker } from "node:worker_threads";
    const source = ${JSON.stringify(`${PRELUDE} console.log((await ask())[0].length);`)};
    for (const _ of [1, 2]) new Worker(new URL("data:text/javascript," + encodeURIComponent(source)), { execArgv: [] });
  `);
  expect(result).toEqual({ stdout: "384\n384", stderr: "", code: 0 });
});
