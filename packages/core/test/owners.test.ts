import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { MemoryStore, optimize } from "../src/index.ts";
import { STRATEGIES } from "../src/optimize/strategy.ts";
import { filler, range, recount } from "./support.ts";

const RUNS = { seed: 20270101, numRuns: 40 };

/** A record's lines. Its owner's carry `own<n>x`, and the passages that need that owner carry `of<n>x`. */
type Format = (owner: string, passages: string[], nth: number) => string[];

const sha = (nth: number) => ((nth + 1) * 2654435761).toString(16).padEnd(40, "c");
const commit = (owner: string, nth: number) => [
  `commit ${sha(nth)} (tag: ${owner})`,
  "Author: dev <dev@example.com>",
  "Date:   Mon Mar 3 09:00:00 2025 +0000",
  "",
  `    ${filler(nth)}`,
  "",
];
const hunk = (passages: string[]) => [
  "index 1a2b3c4..5d6e7f8 100644",
  "@@ -1,4 +1,4 @@",
  ...passages.map((passage, at) => "+- "[at % 3] + passage),
];
const resource = (owner: string, passages: string[]) => [
  "apiVersion: v1",
  "data:",
  ...passages.map((passage, at) => `  key${at}: ${passage}`),
  "kind: ConfigMap",
  "metadata:",
  "  labels:",
  "    name: shared",
  `  name: ${owner}`,
];

const FORMATS: Record<string, Format> = {
  "git log": (owner, passages, nth) => [...commit(owner, nth), ...passages.map((passage) => `    ${passage}`), ""],
  "git log -p": (owner, passages, nth) => [...commit(owner, nth), "diff --git a/a.txt b/a.txt", ...hunk(passages), ""],
  "git log --stat": (owner, passages, nth) => [
    ...commit(owner, nth),
    ...passages.map((passage) => ` src/${passage.replaceAll(" ", "_")} | 2 +-`),
    " 3 files changed, 3 insertions(+)",
    "",
  ],
  "git log --oneline -p": (owner, passages, nth) => [
    `${sha(nth).slice(0, 7)} ${owner}`,
    "diff --git a/a.txt b/a.txt",
    ...hunk(passages),
  ],
  "git log --graph -p": (owner, passages, nth) =>
    [...commit("v1", nth), `diff --git a/${owner} b/${owner}`, ...hunk(passages)].map(
      (line, at) => (at === 0 ? "* " : "| ") + line,
    ),
  "git diff": (owner, passages) => [`diff --git a/${owner} b/${owner}`, ...hunk(passages)],
  "head of prose": (owner, passages) => [`==> ${owner}.txt <==`, ...passages, ""],
  "head of code": (owner, passages) => [
    `==> ${owner}.js <==`,
    "function run() {",
    ...passages.map((passage) => `  say("${passage}");`),
    "}",
    "",
  ],
  "tail of logs": (owner, passages) => [
    `==> ${owner}.log <==`,
    ...passages.map((passage, at) => `2026-01-01 10:00:0${at} INFO ${passage}`),
  ],
  "labelled rules": (owner, passages) => [`===== #${owner}`, "state: open", "--- notes ---", ...passages, ""],
  "framed names": (owner, passages) => ["::::::::::::::", `${owner}.txt`, "::::::::::::::", ...passages],
  "bare rules": (owner, passages) => ["==========", `Ticket ${owner}`, ...passages],
  "YAML documents": (owner, passages) => ["---", ...resource(owner, passages)],
  "a YAML list": (owner, passages, nth) => [
    ...(nth === 0 ? ["items:"] : []),
    ...resource(owner, passages).map((line, at) => (at === 0 ? "- " : "  ") + line),
  ],
  "ripgrep hits": (owner, passages) => [
    `src/${owner}.ts`,
    ...passages.map((passage, at) => `${at + 1}${at % 2 ? "-this.name: " : ":"}${passage}`),
    "",
  ],
  "CSV tables": (owner, passages) => [
    `id,${owner.replace(/\d/g, (digit) => "ABCDEFGHIJ"[Number(digit)] ?? "")},note`,
    ...[...passages, ...passages].map((passage, at) => `${at},${at * 7},${passage}`),
    "",
  ],
  "ls -R": (owner, passages) => [`./${owner}:`, ...passages.map((passage) => passage.replaceAll(" ", "_")), ""],
  tree: (owner, passages) => [`├── ${owner}`, ...passages.map((passage) => `│   ├── ${passage}`)],
};

function ownerIn(text: string): number | undefined {
  const digits = /own([\dA-J]+)x/.exec(text)?.[1]?.replace(/[A-J]/g, (letter) => `${letter.charCodeAt(0) - 65}`);
  return digits === undefined ? undefined : Number(digits);
}

function write(format: Format, sizes: number[], needle: number): string {
  const passages = (size: number, nth: number) =>
    range(size, (at) => `of${nth}x ${nth === needle && at === size - 1 ? "zeppelin" : filler(nth * 9 + at)}`);
  return sizes.flatMap((size, nth) => format(`own${nth}x`, passages(size, nth), nth)).join("\n");
}

describe.each(Object.entries(FORMATS))("a cut never misleads: %s", (name, format) => {
  // In YAML the name may follow the passage, and a separator or a dash opens the record.
  const opening = name.includes("YAML") ? /^(?=---|- apiVersion)/m : /^(?=.*own[\dA-J]+x)/m;

  test("a passage keeps its owner, and stands under no other", () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.integer({ min: 3, max: 9 }), { minLength: 6, maxLength: 25 }),
        fc.nat(5),
        fc.integer({ min: 60, max: 700 }),
        fc.constantFrom(undefined, "zeppelin", "harbour lantern", "nothing matches"),
        fc.constantFrom(...STRATEGIES),
        async (sizes, needle, maxTokens, query, strategy) => {
          const options = { maxTokens, query, strategy, store: new MemoryStore() };
          const { text } = await optimize(write(format, sizes, needle), options);
          expect(recount(text)).toBeLessThanOrEqual(maxTokens);
          for (const record of text.split(opening))
            for (const [, nth] of record.matchAll(/of(\d+)x/g)) expect(ownerIn(record), text).toBe(Number(nth));
        },
      ),
      RUNS,
    ));

  test("the last line of a record does not bring the next one's header", async () => {
    const input = write(format, Array(30).fill(6), 11);
    const { text } = await optimize(input, { query: "zeppelin", maxTokens: 500 });
    expect(text).toContain("zeppelin");
    expect(text.split("\n").flatMap((line) => ownerIn(line) ?? [])).toEqual([11]);
  });
});
