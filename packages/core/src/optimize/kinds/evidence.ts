import { type Line, splitLines } from "../text/lines.ts";
import type { Known } from "./kind.ts";

export const CODE_LINE =
  /[;{}]\s*$|[([]\s*$|^\s*(?:\/\/|\/\*|\*\/|#include|#!|@\w)|^\s*(?:def|class|import|from|return|export|const|let|var|func|fn|pub|if|elif|for|while)\b.*[\w:)"']$|^\s*[\w.[\]]+ [-+:]?= \S|^\s+[\w.]+\(.*\)$/;
export const TREE_LINE = /^\s*(?:- )?["']?[\w./@-]+["']?:(?:\s|$)|^\s*- \w+(?: "| \[|:|$)|^\s*<\/?\w|^[│ ]*[├└]/;

type LineTest = RegExp | ((line: string) => boolean);

/** What a kind is recognised by. Each part is worked out once, when a kind first asks for it. */
export class Evidence {
  readonly text: string;
  readonly hints: Known;
  readonly #shares = new Map<LineTest, number>();
  #lines: Line[] | undefined;
  #sample: Line[] | undefined;

  /** With `lines`, it is the evidence for that part of the text. */
  constructor(text: string, hints: Known, lines?: Line[]) {
    this.#lines = lines;
    this.text = text;
    this.hints = hints;
  }

  get lines(): Line[] {
    this.#lines ??= splitLines(this.text);
    return this.#lines;
  }

  get sample(): Line[] {
    this.#sample ??= sampleOf(this.lines);
    return this.#sample;
  }

  /** The share of the sample's lines that pass. */
  share(test: LineTest): number {
    const share = this.#shares.get(test) ?? shareOf(this.sample, test);
    this.#shares.set(test, share);
    return share;
  }
}

export function shareOf(lines: Line[], test: LineTest): number {
  return (
    lines.filter(({ text }) => (test instanceof RegExp ? test.test(text) : test(text))).length / (lines.length || 1)
  );
}

/** Runs of lines from the start, middle and end, so that a banner or a licence does not decide. */
export function sampleOf(lines: Line[]): Line[] {
  if (lines.length <= 300) return lines;
  return [0, 0.25, 0.5, 0.75, 1].flatMap((at) => {
    const start = Math.floor((lines.length - 60) * at);
    return lines.slice(start, start + 60);
  });
}
