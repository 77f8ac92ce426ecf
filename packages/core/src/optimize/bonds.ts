import type { Unit } from "./outline/unit.ts";

const FAINTEST = 0.04;
const NONE = -1;

/** How strength passes between the units of one text. It is walked once for each term, so it is laid out flat. */
export class Bonds {
  readonly #previous: Int32Array;
  readonly #parent: Int32Array;
  /** For each unit: its bond, what it inherits, and what it lifts. */
  readonly #shares: Float64Array;

  constructor(units: readonly Unit[]) {
    this.#previous = new Int32Array(units.length);
    this.#parent = new Int32Array(units.length);
    this.#shares = new Float64Array(units.length * 3);
    for (const { index, previous, parent, bond, inherit, lift } of units) {
      this.#previous[index] = previous && bond > 0 ? previous.index : NONE;
      this.#parent[index] = parent ? parent.index : NONE;
      this.#shares[index * 3] = bond;
      this.#shares[index * 3 + 1] = inherit;
      this.#shares[index * 3 + 2] = lift;
    }
  }

  /** Lets each unit's strength pass, weakened, to its neighbours, its parent and its children, and on from there. */
  spread(strengths: Float32Array): void {
    const [previous, parent, shares] = [this.#previous, this.#parent, this.#shares];
    for (let index = previous.length - 1; index >= 0; index--) {
      const strength = strengths[index] ?? 0;
      if (strength < FAINTEST) continue;
      const before = previous[index] ?? NONE;
      const above = parent[index] ?? NONE;
      if (before !== NONE) raise(strengths, before, strength * (shares[index * 3] ?? 0));
      if (above !== NONE) raise(strengths, above, strength * (shares[index * 3 + 2] ?? 0));
    }
    for (let index = 0; index < previous.length; index++) {
      const before = previous[index] ?? NONE;
      const above = parent[index] ?? NONE;
      if (before !== NONE) raise(strengths, index, (strengths[before] ?? 0) * (shares[index * 3] ?? 0));
      if (above !== NONE) raise(strengths, index, (strengths[above] ?? 0) * (shares[index * 3 + 1] ?? 0));
    }
  }
}

function raise(strengths: Float32Array, index: number, strength: number): void {
  if (strength >= FAINTEST && strength > (strengths[index] ?? 0)) strengths[index] = strength;
}
