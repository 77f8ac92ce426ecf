import { setImmediate } from "node:timers/promises";
import { type Model, openModel } from "./model.ts";
import type { Job, Outcome, Reply, Task } from "./protocol.ts";
import { perform } from "./tasks.ts";

interface Entry extends Job {
  id: number;
  rows: Float32Array[];
  opened?: Model;
}

/**
 * Does jobs one text at a time, so that an urgent one waits for a single text at most. A batch would also make a
 * quantized model's output for one text depend on the others.
 */
export class JobQueue {
  readonly #entries = new Map<number, Entry>();
  readonly #reply: (reply: Reply) => void;
  #isWorking = false;

  constructor(reply: (reply: Reply) => void) {
    this.#reply = reply;
  }

  add(id: number, job: Job): void {
    this.#entries.set(id, { ...job, id, rows: [] });
    if (!this.#isWorking) void this.#work();
  }

  cancel(id: number): void {
    this.#entries.delete(id);
  }

  async #work() {
    this.#isWorking = true;
    for (let entry = this.#next(); entry; entry = this.#next()) {
      const { id } = entry;
      const outcome = await advance(entry);
      if (outcome) {
        if (this.#entries.delete(id)) this.#reply({ id, outcome });
      } else if (entry.task.kind === "passage" && this.#entries.delete(id)) {
        // To the back, so that a few passages do not wait for a whole index.
        this.#entries.set(id, entry);
      }
      // Messages are read between two immediates, but not always before the first.
      await setImmediate();
      await setImmediate();
    }
    this.#isWorking = false;
  }

  #next(): Entry | undefined {
    const entries = [...this.#entries.values()];
    const firstOf = (kind: Task["kind"]) => entries.find(({ task }) => task.kind === kind);
    return firstOf("query") ?? firstOf("rerank") ?? entries[0];
  }
}

/** Does a job's next text, and gives the outcome if that ends the job. */
async function advance(entry: Entry): Promise<Outcome | undefined> {
  const { model, task, texts, rows } = entry;
  try {
    entry.opened ??= await openModel(model);
    const text = texts[rows.length];
    if (text !== undefined) rows.push(await perform(entry.opened, task, text));
    return rows.length === texts.length ? { rows } : undefined;
  } catch (error) {
    return { failed: entry.opened ? "run" : "load", message: error instanceof Error ? error.message : String(error) };
  }
}
