import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { messageOf, untilAborted } from "@pystreammcp/core/internal";

export interface PoolOptions {
  script: URL;
  /** By default one core is left to the main thread. Each thread holds a tokenizer, so four are the most. */
  size?: number;
  idleMs?: number;
}

/** Threads that start on demand, take one task at a time and end when idle. An idle one keeps no process alive. */
export class Pool {
  readonly #script: URL;
  readonly #idleMs: number;
  readonly #idle = new Map<Worker, NodeJS.Timeout>();
  readonly #waiting = new Set<() => void>();
  #free: number;

  constructor({ script, size = Math.max(1, Math.min(4, availableParallelism() - 1)), idleMs = 30_000 }: PoolOptions) {
    this.#script = script;
    this.#free = size;
    this.#idleMs = idleMs;
  }

  /** Lends a thread to `task`. An abort ends the thread, since a computation cannot be stopped in any other way. */
  async use<Result>(task: (worker: Worker) => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    await this.#turn(signal);
    try {
      signal?.throwIfAborted();
      return await this.#lend(this.#take(), task, signal);
    } finally {
      const [next] = this.#waiting;
      if (next) next();
      else this.#free++;
    }
  }

  async #lend<Result>(worker: Worker, task: (worker: Worker) => Promise<Result>, signal?: AbortSignal) {
    let crash = (_cause: unknown) => {};
    const crashed = new Promise<never>((_, reject) => {
      crash = (cause) => {
        const reason = typeof cause === "number" ? `exit code ${cause}` : messageOf(cause);
        reject(new Error(`The thread that was fitting this text stopped: ${reason}.`, { cause }));
      };
    });
    worker.on("error", crash).on("exit", crash);
    try {
      const result = await untilAborted(signal, () => Promise.race([task(worker), crashed]));
      const end = () => this.#idle.delete(worker) && worker.terminate();
      this.#idle.set(worker, setTimeout(end, this.#idleMs).unref());
      worker.unref();
      return result;
    } catch (error) {
      void worker.terminate();
      throw error;
    } finally {
      worker.off("error", crash).off("exit", crash);
    }
  }

  #take(): Worker {
    // The one that was used last, so that the others can end.
    const worker = [...this.#idle.keys()].at(-1) ?? this.#start();
    clearTimeout(this.#idle.get(worker));
    this.#idle.delete(worker);
    worker.ref();
    return worker;
  }

  #start(): Worker {
    // The host's flags, such as `--input-type`, may not suit a thread.
    const worker = new Worker(this.#script, { execArgv: [] });
    const forget = () => this.#idle.delete(worker);
    return worker.on("error", forget).on("exit", forget);
  }

  #turn(signal: AbortSignal | undefined): Promise<void> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      if (this.#free > 0) {
        this.#free--;
        return resolve();
      }
      const giveUp = () => {
        this.#waiting.delete(start);
        reject(signal?.reason);
      };
      const start = () => {
        this.#waiting.delete(start);
        signal?.removeEventListener("abort", giveUp);
        resolve();
      };
      this.#waiting.add(start);
      signal?.addEventListener("abort", giveUp, { once: true });
    });
  }
}
