import { type ChildProcess, fork } from "node:child_process";
import { fileURLToPath } from "node:url";
import { untilAborted } from "@pystreammcp/core/internal";
import type { Job, Outcome, Reply, Request } from "./protocol.ts";

// By way of dist, so that it is also found from the sources.
const SCRIPT = new URL("../../dist/runner/main.js", import.meta.url);

let runner: Runner | undefined;

/** All models share one runner, so that a rerank can go ahead of an index's embedding and not fight it for cores. */
export async function runJob(job: Job, signal: AbortSignal | undefined): Promise<Outcome> {
  signal?.throwIfAborted();
  if (!runner?.isRunning) runner = new Runner();
  return runner.run(job, signal);
}

/**
 * The process that runs the models. A worker thread will not do: ONNX Runtime aborts the host if that exits during an
 * inference, and cannot be loaded by a second thread.
 */
class Runner {
  readonly #child: ChildProcess;
  readonly #waiting = new Map<number, (outcome: Outcome) => void>();
  #lastId = 0;
  isRunning = true;

  constructor() {
    this.#child = fork(fileURLToPath(SCRIPT), {
      // The host's flags, such as `--inspect` or `--eval`, are not meant for it.
      execArgv: [],
      // The runtime can report usage to its maker.
      env: { ORT_DISABLE_TELEMETRY: "1", ...process.env },
      serialization: "advanced",
      // The host's stdout may carry a protocol.
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    })
      .on("message", ({ id, outcome }: Reply) => this.#waiting.get(id)?.(outcome))
      .on("error", ({ message }) => this.#stopped(message))
      .on("exit", (code, signal) => this.#stopped(signal ?? `exit code ${code}`));
  }

  async run(job: Job, signal: AbortSignal | undefined): Promise<Outcome> {
    const id = ++this.#lastId;
    const outcome = new Promise<Outcome>((resolve) => this.#waiting.set(id, resolve));
    try {
      this.#keepHostAlive("ref");
      this.#send({ id, job });
      return await untilAborted(signal, () => outcome);
    } finally {
      if (signal?.aborted) this.#send({ id });
      this.#waiting.delete(id);
      if (this.#waiting.size === 0) this.#keepHostAlive("unref");
    }
  }

  #send(request: Request) {
    if (this.#child.connected) this.#child.send(request);
  }

  #keepHostAlive(method: "ref" | "unref") {
    this.#child[method]();
    this.#child.channel?.[method]();
  }

  #stopped(reason: string) {
    this.isRunning = false;
    const message = `the process that runs the models stopped (${reason}). The next call starts another.`;
    for (const settle of this.#waiting.values()) settle({ failed: "run", message });
  }
}
