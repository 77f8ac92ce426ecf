import {
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import Database from "libsql";
import { afterEach, describe, expect, it, vi } from "vitest";
import { type IndexProgress, SqliteStore } from "../src/index.ts";
import { settledSignatureOf, signatureOf, UNSETTLED } from "../src/walk/signature.ts";
import { killOnOutput, runChild, WITH_LITTLE_DISK } from "./support/child.ts";
import { ask, bytesOnDisk, folderWith, needles, sourceIn, writeFiles } from "./support/workspace.ts";

afterEach(() => vi.unstubAllEnvs());

const manyNeedles = (count: number) => needles(...Array.from({ length: count }, (_, n) => `${n % 10}/${n}.txt`));
const newIndexPath = () => join(folderWith(), "index.db");
/** Waits until the files' timestamps can be trusted. */
const settle = () => setTimeout(100);
const CREATE_SOURCE = `const source = local.fileSource({ name: "files", paths: ["."], ...input });`;

describe("following the files", () => {
  it("sees additions, edits, renames, deletions and new ignore rules", async () => {
    const cwd = folderWith({ "a.md": "alpha", "b.md": "beta", "c.md": "gamma", "d.md": "delta", "e.md": "epsilon" });
    const source = sourceIn(cwd);
    expect(await source.refresh()).toEqual({ files: 5, added: 5, changed: 0, removed: 0, warnings: [] });
    writeFiles(cwd, { "a.md": "omega", "f.md": "zeta", "e.md": "epsilon", ".gitignore": "d.md" });
    rmSync(join(cwd, "b.md"));
    renameSync(join(cwd, "c.md"), join(cwd, "g.md"));
    expect(await source.refresh()).toEqual({ files: 4, added: 2, changed: 1, removed: 3, warnings: [] });
    expect((await ask(source, "alpha beta delta")).locations).toEqual([]);
    expect((await ask(source, "omega gamma zeta")).locations.sort()).toEqual(["a.md", "f.md", "g.md"]);
  });

  it("sees same-size edits in quick succession, and with the time restored", async () => {
    const cwd = folderWith();
    const source = sourceIn(cwd);
    for (let round = 100; round < 160; round++) {
      writeFiles(cwd, { "a.html": `${round}` });
      utimesSync(join(cwd, "a.html"), 1e9, 1e9);
      if (round % 20 === 0) await settle();
      expect((await ask(source, `${round}`)).documents.map(({ text }) => text)).toEqual([`${round}\n`]);
    }
  });

  it("distrusts a timestamp that a further edit could share", () => {
    const stats = statSync(folderWith());
    Object.assign(stats, { mtimeMs: 5, ctimeMs: 1_000_000.5 });
    expect(settledSignatureOf(stats, 1_000_010)).toBe(UNSETTLED);
    expect(settledSignatureOf(stats, 1_001_500)).toBe(signatureOf(stats));
    Object.assign(stats, { ctimeMs: 1_000_000 });
    expect(settledSignatureOf(stats, 1_001_500)).toBe(UNSETTLED);
  });

  it("reports progress, and reads nothing again from a stored index", async () => {
    const cwd = folderWith({ ...needles("a.md"), "b.bin": Buffer.alloc(4) });
    const progress: IndexProgress[] = [];
    const options = { indexPath: newIndexPath(), onProgress: (step: IndexProgress) => progress.push(step) };
    await settle();
    await sourceIn(cwd, options).refresh();
    expect(await sourceIn(cwd, options).refresh()).toMatchObject({ files: 1, added: 0, changed: 0 });
    expect(progress).toEqual([0, 1, 2].map((done) => ({ done, total: 2 })));
  });

  it.each([
    ["file", "docs/private/plan.html"],
    ["named folder", "docs"],
  ])("keeps no plain text, and no word of a deleted %s", async (_, deleted) => {
    const cwd = folderWith({ "docs/private/plan.html": "<p>Buy qzxwvkjq", "docs/a.txt": "Plain Sentence Here" });
    writeFiles(join(cwd, "docs"), manyNeedles(600));
    const home = folderWith();
    const source = sourceIn(cwd, { paths: ["docs"], indexPath: join(home, "index.db") });
    await source.refresh();
    expect(["Buy qzxwvkjq", "Plain Sentence"].map((text) => bytesOnDisk(home).includes(text))).toEqual([true, false]);
    rmSync(join(cwd, deleted), { recursive: true });
    await Promise.allSettled([source.refresh()]);
    expect(["zxwvkjq", "plan.html"].filter((text) => bytesOnDisk(home).includes(text))).toEqual([]);
  });
});

describe("where it lives", () => {
  it("is private, under the data folder, and shared between working directories", async () => {
    const cwd = folderWith(needles("docs/a.md"));
    const indexes = join(cwd, "docs/state/indexes");
    vi.stubEnv("PYSTREAMMCP_HOME", join(cwd, "docs/state"));
    await sourceIn(cwd, { paths: ["docs"] }).refresh();
    expect(existsSync(indexes)).toBe(false);
    await sourceIn(cwd, { paths: ["docs"], indexPath: undefined }).refresh();
    const again = await sourceIn(join(cwd, "docs"), { indexPath: undefined }).refresh();
    expect(again).toEqual({ files: 1, added: 0, changed: 0, removed: 0, warnings: [] });
    expect(statSync(indexes).mode & 0o777).toBe(0o700);
    expect(new Set(readdirSync(indexes).map((name) => statSync(join(indexes, name)).mode & 0o777))).toEqual(
      new Set([0o600]),
    );
  });

  it("deletes indexes that went unused for a month, and nothing else", async () => {
    const [old, recent, other] = ["0123456789abcdef-v1.db", "fedcba9876543210-v1.db", "notes.db"];
    const home = folderWith(needles(...[old, recent, other].map((name) => `indexes/${name}`)));
    for (const name of [old, other]) utimesSync(join(home, "indexes", name), 1e9, 1e9);
    vi.stubEnv("PYSTREAMMCP_HOME", home);
    await sourceIn(folderWith(), { indexPath: undefined }).refresh();
    expect([old, recent, other].filter((name) => existsSync(join(home, "indexes", name)))).toEqual([recent, other]);
  });

  it("does not index itself, and keeps apart sources that share it", async () => {
    const cwd = folderWith(needles("a/1.md", "b/2.md"));
    const [a, b] = [
      sourceIn(cwd, { paths: ["a"], indexPath: "a/i.db" }),
      sourceIn(cwd, { paths: ["b"], indexPath: "a/i.db" }),
    ];
    const answers = await Promise.all([a, b, a, b].map((source) => ask(source, "needle")));
    expect(answers.map(({ locations, messages }) => [...locations, ...messages].join())).toEqual([
      "a/1.md",
      "b/2.md",
      "a/1.md",
      "b/2.md",
    ]);
  });

  it("moves to memory if the file cannot be made, or is someone else's database", async () => {
    const cwd = folderWith(needles("a.md"));
    const storePath = newIndexPath();
    const kept = new SqliteStore({ path: storePath });
    await kept.set("registrations", "key", "value");
    for (const indexPath of ["a.md/index.db", storePath]) {
      const answer = await ask(sourceIn(cwd, { indexPath }), "needle");
      expect(answer).toMatchObject({ locations: ["a.md"], warnings: [{ code: "store_failed" }] });
    }
    expect(await kept.get("registrations", "key")).toBe("value");
    await kept.close();
  });

  it("moves to memory if the disk fills up", async () => {
    const cwd = folderWith({ "a.html": "needle ".repeat(500_000) });
    const script = `${CREATE_SOURCE} console.log(JSON.stringify(await source.refresh()));`;
    const result = await runChild(script, { cwd, indexPath: newIndexPath() }, WITH_LITTLE_DISK);
    expect(result).toMatchObject({ files: 1, warnings: [{ code: "store_failed" }] });
  });
});

describe("rebuilding", () => {
  const execute = (sql: string) => (path: string) => void new Database(path).exec(sql);
  const overwrite = (change: (bytes: Buffer) => Buffer) => (path: string) =>
    writeFileSync(path, change(readFileSync(path)));

  it.each([
    ["is no database", overwrite((bytes) => bytes.fill("junk"))],
    ["is cut short", overwrite((bytes) => bytes.subarray(0, bytes.length / 2))],
    ["has damaged pages", overwrite((bytes) => bytes.fill(0xfe, 8192))],
    ["has another version", execute("PRAGMA user_version = 7")],
    ["lacks a table", execute("DROP TABLE converted")],
    ["holds the wrong values", execute("UPDATE files SET shape = 'many', title = CAST(x'ff' AS TEXT)")],
  ])("happens when the file %s", async (_, damage) => {
    const options = { cwd: folderWith(manyNeedles(300)), indexPath: newIndexPath() };
    await runChild(`${CREATE_SOURCE} console.log((await source.refresh()).files);`, options);
    damage(options.indexPath);
    const source = sourceIn(options.cwd, options);
    // Damage that shows only once the files are chosen is repaired by the next search.
    for (const { locations, warnings } of [await ask(source, "needle"), await ask(source, "needle")])
      expect([locations.length, warnings]).toEqual([300, []]);
    expect(await sourceIn(options.cwd, options).refresh()).toMatchObject({ files: 300, added: 0 });
  });

  it("happens when the file is deleted under a running source", async () => {
    const home = folderWith();
    const source = sourceIn(folderWith(needles("a.md")), { indexPath: join(home, "state/index.db") });
    await source.refresh();
    rmSync(join(home, "state"), { recursive: true });
    expect(await source.refresh()).toMatchObject({ files: 1, added: 1 });
  });
});

describe("interruption and concurrency", () => {
  it("keeps what it had read when it is aborted", async () => {
    const controller = new AbortController();
    const onProgress = ({ done }: IndexProgress) => done === 40 && controller.abort(new Error("stop"));
    const source = sourceIn(folderWith(manyNeedles(100)), { onProgress });
    await expect(source.refresh({ signal: controller.signal })).rejects.toThrow("stop");
    expect(await source.refresh()).toMatchObject({ files: 100, added: 60 });
  });

  it("lets the event loop turn within one large file", async () => {
    const controller = new AbortController();
    const steps: number[] = [];
    const onProgress = ({ done }: IndexProgress) => {
      steps.push(done);
      setImmediate(() => controller.abort(new Error("stop")));
    };
    const source = sourceIn(folderWith({ "big.txt": "some words ".repeat(3_000_000) }), { onProgress });
    await expect(source.refresh({ signal: controller.signal })).rejects.toThrow("stop");
    expect(steps).toEqual([0]);
  });

  it("aborts one call without harming the others", async () => {
    const source = sourceIn(folderWith(manyNeedles(50)));
    const controller = new AbortController();
    const calls = [source.refresh(), source.refresh({ signal: controller.signal }), source.refresh()];
    controller.abort();
    expect(await Promise.allSettled(calls)).toMatchObject([
      { value: { added: 50 } },
      { status: "rejected" },
      { value: { files: 50, added: 0 } },
    ]);
  });

  it("ends its calls on close, and can be used again", async () => {
    const source = sourceIn(folderWith(needles("a.md")));
    const outcomes = await Promise.allSettled([source.refresh(), source.close()]);
    expect(outcomes).toMatchObject([{ reason: { name: "AbortError" } }, { status: "fulfilled" }]);
    expect((await source.refresh()).files).toBe(1);
  });

  it("is created and filled by several processes at once", async () => {
    const options = { cwd: folderWith(manyNeedles(1200)), indexPath: join(folderWith(), "new/index.db") };
    const script = `${CREATE_SOURCE}
      const warnings = [];
      const documents = await source.search("needle", 5000, undefined, { warn: (warning) => warnings.push(warning) });
      console.log(JSON.stringify([documents.length, warnings]));`;
    expect(await Promise.all([1, 2, 3, 4].map(() => runChild(script, options)))).toEqual(Array(4).fill([1200, []]));
  });

  it("goes on from where a killed process stopped", async () => {
    const options = { cwd: folderWith(manyNeedles(1200)), indexPath: newIndexPath() };
    const script = `
      input.onProgress = ({ done }) => { if (done === 700) { console.log("now"); for (;;); } };
      ${CREATE_SOURCE} await source.refresh();`;
    await killOnOutput(script, options);
    expect((await sourceIn(options.cwd, options).refresh()).added).toBeLessThanOrEqual(700);
    expect((await ask(sourceIn(options.cwd, options), "needle", 5000)).locations).toHaveLength(1200);
  });
});
