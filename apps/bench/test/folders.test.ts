import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { readFolder, writeFolder } from "../src/folders/documents.ts";
import { measureFolder, overBudget } from "../src/folders/measure.ts";
import { readOrigin } from "../src/folders/origin.ts";
import { readFolderQuestions } from "../src/folders/questions.ts";
import { PACKAGE_SETS, requireEvidence } from "../src/folders/sets.ts";
import { flagTable, followUpTable, setTable } from "../src/folders/tables.ts";
import { rememberingReranker } from "../src/remembering.ts";

const scratch = mkdtempSync(join(tmpdir(), "bench-folders-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const evidence = [["The gauge is emptied every morning at nine"]];
const set = {
  name: "weather",
  use: "tuning",
  documents: [
    { id: "rain/gauge.md", text: "# Rain gauge\n\nThe gauge is emptied every\nmorning at nine.\n" },
    { id: "wind.md", text: "# Wind\n\nThe vane is oiled in spring.\n" },
  ],
  questions: [
    { id: "1", kind: "direct", question: "When is the gauge emptied?", evidence },
    { id: "2", kind: "none", question: "Who sells barometers?", evidence: [] },
  ],
  followUps: [
    { id: "3", history: [{ role: "user", content: "Where is the gauge?" }], question: "When is it emptied?", evidence },
  ],
};
const models = {
  embedder: { id: "gauge", embed: async (texts) => texts.map((text) => [Number(/gauge/.test(text)), 0.1]) },
  reranker: { id: "gauge", rerank: async (_, texts) => texts.map((text) => Number(/gauge/.test(text))) },
};

test.each(readdirSync(PACKAGE_SETS))("%s is well formed", (name) => {
  readOrigin(join(PACKAGE_SETS, name, "origin.json"));
  const { questions, followUps } = readFolderQuestions(join(PACKAGE_SETS, name));
  const ids = [...questions, ...followUps].map(({ id }) => id);
  expect(new Set(ids).size).toBe(ids.length);
});

test("a folder is read by extension, without what is excluded", () => {
  const folder = join(scratch, "read");
  const documents = ["a/b.md", "a/b.md.inc", "changes.md", "man/c.md"].map((id) => ({ id, text: id }));
  writeFolder(folder, documents);
  expect(readFolder(folder, { extensions: [".md"], exclude: ["changes", "man/"] })).toEqual([documents[0]]);
});

test("evidence that is in no document is refused", () => {
  requireEvidence(set);
  expect(() => requireEvidence({ ...set, documents: set.documents.slice(1) })).toThrow(/question 1 is in no document/);
});

test("questions without an answer, follow-ups and held-out sets are counted apart", async () => {
  const tuning = await measureFolder(set, scratch, models);
  const heldOut = tuning.map((outcome) => ({ ...outcome, set: "other", use: "held out", answered: false }));
  const rows = setTable([...tuning, ...heldOut]).rows;
  expect(rows[0]).toEqual(["weather", 1, ...Array(6).fill("100.0")]);
  expect(rows.map((row) => row[2]).filter((cell) => cell.startsWith("**"))).toEqual([
    expect.stringContaining("**100.0**"),
    expect.stringContaining("**0.0**"),
  ]);
  expect(followUpTable(tuning).rows.map((row) => row[1])).toEqual([1, 1]);
  const flagged = tuning.map((outcome) => ({ ...outcome, flagged: outcome.kind === "none" }));
  expect(flagTable(flagged).rows[0].slice(1)).toEqual([1, "100.0 (21–100)", 1, "0.0 (0–79)"]);
  expect(overBudget(tuning)).toEqual([]);
  expect(overBudget([{ ...tuning[0], tokens: 501 }])).toEqual(["no model sent 501 tokens of 500 on weather, 1."]);
});

test("a text is reranked once for each question", async () => {
  const rerank = vi.fn(async (query, texts) => texts.map((text) => query.length * text.length));
  const reranker = rememberingReranker({ id: "lengths", rerank });
  await reranker.rerank("q", ["a", "bb"], {});
  expect(await reranker.rerank("q", ["bb", "ccc", "a"], {})).toEqual([2, 3, 1]);
  expect(await reranker.rerank("qq", ["a"], {})).toEqual([2]);
  expect(rerank.mock.calls.map(([, texts]) => texts)).toEqual([["a", "bb"], ["ccc"], ["a"]]);
});
