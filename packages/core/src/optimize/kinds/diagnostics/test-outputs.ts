import type { Form } from "./line-forms.ts";

/** Positions of lines. The first names the test, and the others are what it printed. */
interface Stretch {
  first: number;
  last: number;
}

const TAKES_TURN = /^(?:=== (?:RUN|CONT|NAME)|\[ RUN +\]) +(\S+)/;
const VERDICT = /^\s*(?:--- FAIL:|\[ +FAILED +\]) +([^\s,]+)/;

/** Follows which test printed which lines, for runners that announce a test and give its verdict afterwards. */
export class TestOutputs {
  readonly #byTest = new Map<string, Stretch[]>();
  #current: { name: string; stretch: Stretch } | undefined;

  read(text: string, at: number, form: Form): void {
    const name = form === "started" || form === "progress" ? TAKES_TURN.exec(text)?.[1] : undefined;
    const ends = form === "passed" || form === "total" || form === "ended" || text.startsWith("=== PAUSE");
    if (name !== undefined) this.#current = { name, stretch: { first: at, last: at } };
    else if (ends) this.#current = undefined;
    else if (this.#current) {
      const { name, stretch } = this.#current;
      if (stretch.last === stretch.first) {
        const stretches = this.#byTest.get(name) ?? [];
        stretches.push(stretch);
        this.#byTest.set(name, stretches);
      }
      stretch.last = at;
    }
    // Another package may have a test of the same name.
    if (form === "started" && name !== undefined) this.#byTest.delete(name);
  }

  /** What was printed by the test that this line declares failed. */
  take(verdict: string): Stretch[] {
    const name = VERDICT.exec(verdict)?.[1] ?? "";
    const stretches = this.#byTest.get(name) ?? [];
    this.#byTest.delete(name);
    return stretches;
  }
}
