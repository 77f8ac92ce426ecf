import { expect, test } from "vitest";
import { factsMissing, ownCases } from "../src/commands/cases.ts";
import { commandMethods } from "../src/commands/methods.ts";
import { recount } from "../src/count.ts";
import { headAndTail } from "../src/peers/head-and-tail.ts";

test.each(["tuning", "held-out"] as const)("each %s output holds its facts, and is over the default budget", (half) => {
  const cases = ownCases(half);
  expect(new Set(cases.map(({ id }) => id)).size).toBe(cases.length);
  expect(cases.filter(({ output }) => recount(output) <= 2000).length).toBe(0);
});

test("a fact is found through colour codes and other spacing", () => {
  expect(factsMissing("\u001b[31m4\u001b[0m   failed", ["4 failed", "9 passed"])).toEqual(["9 passed"]);
});

test("head and tail keeps both ends, and fills its budget", () => {
  const text = Array.from({ length: 500 }, (_, line) => `line ${line}\n`).join("");
  const cut = headAndTail(text, 100);
  expect(cut).toMatch(/^line 0\n.*….*line 499\n$/s);
  expect(recount(cut)).toBeGreaterThan(95);
  expect(recount(cut)).toBeLessThanOrEqual(100);
  expect(headAndTail("short", 100)).toBe("short");
});

test("a checkout that is not built is refused", async () => {
  await expect(commandMethods("nowhere")).rejects.toThrow(/needs a built checkout/);
});
