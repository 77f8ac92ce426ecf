import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Agent } from "@pystreammcp/core";
import Database from "libsql";
import { expect, it, vi } from "vitest";
import { ModelVectors } from "../src/embedding/model-vectors.ts";
import { ask, errorWith, folderWith, sourceIn, writeFiles } from "./support/workspace.ts";

const rooms = (name: string, count: number) =>
  Array.from({ length: count }, (_, at) => `## Room ${name}${at}\n\nThe room has ${at} chairs and a lamp.`).join(
    "\n\n",
  );
const FILES = {
  "a.md": rooms("a", 50),
  "b.md": `${rooms("b", 49)}\n\n## Parking\n\nThe garage opens at six.`,
  "data.json": JSON.stringify({ rows: [1, 2, 3] }),
};

/** Counts its work. It knows that a garage has to do with an automobile, and puts that at `position`. */
function model({ id = "model", dimensions = 4, position = 0, before = async (_read: number) => {} } = {}) {
  const read: string[] = [];
  const vectorOf = (text: string) =>
    Array.from({ length: dimensions }, (_, at) =>
      Number(at === (/garage|automobile/.test(text) ? position : 1 - position)),
    );
  async function embed(texts: readonly string[], { kind }: { kind: string }) {
    if (kind === "passage") {
      await before(read.length);
      read.push(...texts);
    }
    return texts.map(vectorOf);
  }
  return { id, embed, read };
}

function agentOver(source, options = {}) {
  const agent = new Agent({ agentId: "test", ...options });
  agent.registry.register(source);
  return agent;
}
const best = async (agent: Agent) => (await agent.query("automobile")).contexts[0]?.text;

it("embeds as it indexes, with progress, and finds a file that shares no word with the question", async () => {
  const embedder = model();
  const progress = [];
  const source = sourceIn(folderWith(FILES), { embedder, onProgress: (step) => progress.push(step) });
  expect(await source.refresh()).toMatchObject({ files: 3, passages: 101, embedded: 100 });
  const steps = progress.filter(({ stage }) => stage === "embedding").map(({ done, total }) => `${done}/${total}`);
  expect(steps).toEqual(["0/100", "32/100", "64/100", "96/100", "100/100"]);
  expect(embedder.read.at(-1)).toBe("b > Parking: The garage opens at six.");
  expect((await ask(source, "automobile")).documents).toEqual([{ text: FILES["b.md"], location: "b.md" }]);
  expect(await best(agentOver(source))).toContain("garage");
  expect(embedder.read).toHaveLength(100);
});

it("uses the embedder of the agent that asks, once for questions that come together", async () => {
  const embedder = model();
  const agent = agentOver(sourceIn(folderWith(FILES)), { embedder });
  for (const text of await Promise.all([best(agent), best(agent), best(agent)])) expect(text).toContain("garage");
  expect(embedder.read.filter((text) => text.includes(" > "))).toHaveLength(100);
});

it("embeds only what an edit changed, also in another process, and forgets a deleted file", async () => {
  const [cwd, indexPath] = [folderWith(FILES), join(folderWith(), "index.db")];
  await sourceIn(cwd, { indexPath, embedder: model() }).refresh();
  writeFiles(cwd, { "a.md": `## Gate\n\nThe gate is green.\n\n${FILES["a.md"].replace("7 chairs", "7 stools")}` });
  const embedder = model();
  const source = sourceIn(cwd, { indexPath, embedder });
  await source.refresh();
  expect(embedder.read).toEqual([expect.stringContaining("gate"), expect.stringContaining("7 stools")]);
  rmSync(join(cwd, "b.md"));
  expect((await ask(source, "automobile")).locations).toEqual([]);
  const database = new Database(indexPath);
  expect(database.prepare("SELECT path FROM vectors").all()).toMatchObject([{ path: join(cwd, "a.md") }]);
  database.close();
});

it.each(["aborted", "failed"])("goes on where an embedding that was %s stopped", async (how) => {
  const [cwd, indexPath] = [folderWith(FILES), join(folderWith(), "index.db")];
  const stop = new AbortController();
  const before = async (read: number) => {
    if (read < 64) return;
    if (how === "aborted") stop.abort();
    throw new Error("out of memory");
  };
  const first = sourceIn(cwd, { indexPath, embedder: model({ before }) });
  await expect(first.refresh({ signal: stop.signal })).rejects.toThrow(how === "aborted" ? /abort/ : /out of memory/);
  const source = sourceIn(cwd, { indexPath, embedder: model() });
  expect(await source.refresh()).toMatchObject({ embedded: 36 });
  expect(await best(agentOver(source))).toContain("garage");
});

it.each([
  ["another id", { id: "other", position: 1 }],
  ["the same id but another length", { dimensions: 6, position: 1 }],
])("never mixes in the vectors of a model with %s", async (_, settings) => {
  for (const editsFirst of [false, true]) {
    const [cwd, indexPath] = [folderWith(FILES), join(folderWith(), "index.db")];
    await sourceIn(cwd, { indexPath, embedder: model() }).refresh();
    const embedder = model(settings);
    const source = sourceIn(cwd, { indexPath, embedder });
    if (editsFirst) {
      writeFiles(cwd, { "a.md": FILES["a.md"].replace("7 chairs", "7 stools") });
      expect(await source.refresh()).toMatchObject({ embedded: 100 });
    }
    expect((await ask(source, "automobile")).locations).toEqual(["b.md"]);
    expect(new Set(embedder.read).size).toBe(100);
  }
});

it("a source that does not wait answers by words, with a warning, until the vectors are there", async () => {
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  const embedder = model({ before: () => held });
  const agent = agentOver(sourceIn(folderWith(FILES), { embedder, waitForVectors: false }));
  const early = await agent.query("When does the garage open?");
  expect(early.warnings).toMatchObject([{ code: "search_incomplete", message: /2 of 3 files/ }]);
  expect(early.text).toMatch(/opens at six.*\[Not searched in full: "files"]$/s);
  release();
  await vi.waitFor(async () => expect(await best(agent)).toContain("garage"));
  expect((await agent.query("automobile")).warnings).toEqual([]);
});

it("a failure of the model is an error, or a warning where the agent allows that", async () => {
  const embedder = model({ before: () => Promise.reject(new Error("no quota")) });
  const source = sourceIn(folderWith(FILES), { embedder });
  await expect(agentOver(source).query("garage")).rejects.toEqual(errorWith("model_failed", /no quota/));
  const { text, warnings } = await agentOver(source, { semanticFallback: true }).query("garage");
  expect([text, warnings]).toMatchObject([/opens at six/, [{ code: "model_failed" }]]);
});

it("an embedding outlasts the source's own deadline while it makes progress, but not the caller's", async () => {
  const slow = async () => {
    const embedder = model({ before: () => setTimeout(400) });
    const source = sourceIn(folderWith(FILES));
    await source.refresh();
    return [{ ...source, timeoutMs: 1400 }, embedder];
  };
  const [source, embedder] = await slow();
  expect(await best(agentOver(source, { embedder }))).toContain("garage");
  const [other, otherEmbedder] = await slow();
  const { warnings } = await agentOver(other, { embedder: otherEmbedder, timeoutMs: 600 }).query("automobile");
  expect(warnings[0].code).toBe("source_timeout");
});

it("embeds the other languages once a model is said to read them", async () => {
  const cwd = folderWith({ "a.md": "Die garage ist ab sechs Uhr für die Wagen der Firma offen." });
  const indexPath = join(folderWith(), "index.db");
  expect(await sourceIn(cwd, { indexPath, embedder: model() }).refresh()).toMatchObject({ embedded: 0 });
  const embedder = { ...model(), multilingual: true };
  expect(await best(agentOver(sourceIn(cwd, { indexPath, embedder })))).toContain("garage");
});

it("embeds a file that is edited before its turn, and says so if it never holds still", async () => {
  const editing = (edits: number) => {
    const cwd = folderWith(FILES);
    const onProgress = ({ stage, done }) => {
      if (stage === "embedding" && done === 0 && edits-- > 0)
        writeFiles(cwd, { "b.md": `${FILES["b.md"]} Or at ${edits}.` });
    };
    return sourceIn(cwd, { embedder: model(), onProgress });
  };
  expect(await best(agentOver(editing(1)))).toContain("garage");
  expect(await editing(1).refresh()).toMatchObject({ embedded: 100, warnings: [] });
  expect((await editing(9).refresh()).warnings).toMatchObject([{ code: "search_incomplete" }]);
  expect((await ask(editing(9), "automobile")).messages).toEqual([expect.stringContaining("changed while")]);
});

it("saves a long file a bounded number of times, however slow the model", async () => {
  const text = rooms("a", 2000);
  const file = { realPath: "a.md", title: "a.md", digest: "", readable: true, shape: { ends: Array(2000).fill(0) } };
  const write = vi.fn(async () => {});
  const vectors = new ModelVectors("model", { read: async () => [], write, text: async () => text });
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now);
  const slow = model({
    before: async () => {
      now += 2000;
    },
  });
  const { signal } = new AbortController();
  const embedded = await vectors.complete({ files: [file] }, slow, signal, () => {}).finally(() => clock.mockRestore());
  expect(embedded).toBe(2000);
  expect(write.mock.calls.length).toBeGreaterThan(10);
  expect(write.mock.calls.length).toBeLessThanOrEqual(22);
});
