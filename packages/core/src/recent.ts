/** Keeps the values that were used last, up to a total size. */
export class Recent<Key, Value> {
  readonly #entries = new Map<Key, { value: Value; size: number }>();
  readonly #capacity: number;
  #size = 0;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  get(key: Key): Value | undefined {
    const entry = this.#entries.get(key);
    // A map keeps the order of insertion.
    if (entry && this.#entries.delete(key)) this.#entries.set(key, entry);
    return entry?.value;
  }

  /** A value that would push out most of the others is not kept. */
  set(key: Key, value: Value, size: number): void {
    this.#delete(key);
    if (size > this.#capacity / 2) return;
    this.#entries.set(key, { value, size });
    this.#size += size;
    for (const oldest of this.#entries.keys()) {
      if (this.#size <= this.#capacity) break;
      this.#delete(oldest);
    }
  }

  #delete(key: Key): void {
    this.#size -= this.#entries.get(key)?.size ?? 0;
    this.#entries.delete(key);
  }
}
