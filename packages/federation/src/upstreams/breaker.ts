import type { PyStreamMCPError } from "@pystreammcp/core";

export interface BreakerSettings {
  failures: number;
  pauseMs: number;
}

const LONGEST_PAUSE = 12;

/** Stops calls to a server that keeps failing. Each further failure doubles the pause, and one answer ends it. */
export class Breaker {
  /** The last failure, until a call is answered. */
  error: PyStreamMCPError | undefined;
  /** Calls that began in one round and fail together, as all do when a process dies, are one failure. */
  round = 0;
  readonly #settings: BreakerSettings;
  readonly #onChange: () => void;
  #failures = 0;
  #pause: NodeJS.Timeout | undefined;

  constructor(settings: BreakerSettings, onChange: () => void) {
    this.#settings = settings;
    this.#onChange = onChange;
  }

  get isOpen(): boolean {
    return this.#pause !== undefined;
  }

  fail(error: PyStreamMCPError, round: number): void {
    if (round !== this.round) return;
    this.round++;
    this.error = error;
    const excess = ++this.#failures - this.#settings.failures;
    if (excess >= 0) {
      clearTimeout(this.#pause);
      const resume = () => {
        this.#pause = undefined;
        this.#onChange();
      };
      this.#pause = setTimeout(resume, this.#settings.pauseMs * Math.min(2 ** excess, LONGEST_PAUSE)).unref();
    }
    this.#onChange();
  }

  reset(): void {
    if (this.#failures === 0) return;
    clearTimeout(this.#pause);
    this.#pause = undefined;
    this.#failures = 0;
    this.error = undefined;
    this.#onChange();
  }
}
