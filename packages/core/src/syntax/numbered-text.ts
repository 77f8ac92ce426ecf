/** A text by its lines, counted from 1. */
export class NumberedText {
  readonly text: string;
  readonly #starts = [0];

  constructor(text: string) {
    this.text = text;
    for (let at = text.indexOf("\n"); at >= 0 && at + 1 < text.length; at = text.indexOf("\n", at + 1))
      this.#starts.push(at + 1);
  }

  get count(): number {
    return this.#starts.length;
  }

  startOf(line: number): number {
    return this.#starts[line - 1] ?? this.text.length;
  }

  /** Where a line ends, before its line break. */
  endOf(line: number): number {
    let end = this.startOf(line + 1);
    if (this.text[end - 1] === "\n") end--;
    if (this.text[end - 1] === "\r") end--;
    return Math.max(end, this.startOf(line));
  }

  lines(from: number, to = from): string {
    return this.text.slice(this.startOf(from), this.endOf(to));
  }

  lineAt(offset: number): number {
    let low = 0;
    for (let high = this.#starts.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if ((this.#starts[middle] ?? 0) <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** `12-18`, or `12`. */
export function lineRange({ from, to }: { from: number; to: number }): string {
  return to > from ? `${from}-${to}` : `${from}`;
}
