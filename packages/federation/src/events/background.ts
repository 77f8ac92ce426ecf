import { messageOf } from "@pystreammcp/core/internal";

/** Runs a router's work that no caller waits for. A failure is logged once, and the next poll repeats the work. */
export class Background {
  readonly #log: (line: string) => void;
  readonly #onSettled: () => void;
  readonly #running = new Set<Promise<void>>();
  #lastFailure: string | undefined;

  constructor(log: (line: string) => void, onSettled: () => void) {
    this.#log = log;
    this.#onSettled = onSettled;
  }

  /** Whether a task has failed since the last `recovered`. */
  get hasFailed(): boolean {
    return this.#lastFailure !== undefined;
  }

  recovered(): void {
    this.#lastFailure = undefined;
  }

  /** Never rejects. */
  run(task: () => Promise<void>): Promise<void> {
    const running = task()
      .catch((error) => {
        const message = messageOf(error);
        if (message !== this.#lastFailure) this.#log(`Events are held up: ${message}`);
        this.#lastFailure = message;
      })
      .finally(() => {
        this.#running.delete(running);
        this.#onSettled();
      });
    this.#running.add(running);
    return running;
  }

  async settled(): Promise<void> {
    await Promise.all(this.#running);
  }
}
