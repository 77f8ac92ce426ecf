import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { Agent, MemoryStore, optimize } from "../src/index.ts";
import { expandOperation } from "../src/operations/agent-operations.ts";
import { filler, keptLines, paragraphs, range, recount } from "./support.ts";

const fit = async (text: string, maxTokens: number, query?: string) =>
  (await optimize(text, { maxTokens, query, store: new MemoryStore() })).text;

const base64 = (seed: number, blocks: number) =>
  Buffer.concat(range(blocks, (at) => createHash("sha256").update(`${seed} ${at}`).digest())).toString("base64");

describe("a diff that is too large", () => {
  const file = (name: string, changes: number) => [
    `diff --git a/${name} b/${name}`,
    "@@ -1,9 +1,9 @@",
    ...range(4, (at) => ` context ${name} ${filler(at)}`),
    ...range(changes, (at) => `+change(${at}, "${name}");`),
  ];

  test("names every file before it shows any line", async () => {
    const text = await fit(range(30, (at) => file(`m${at}.ts`, 40).join("\n")).join("\n"), 800);
    expect(text.match(/^diff --git/gm)).toHaveLength(30);
  });

  test("prefers changes to context, and source to a lock file", async () => {
    const files = [file("yarn.lock", 400), ...range(6, (at) => file(`m${at}.ts`, 10))];
    const text = await fit(files.flat().join("\n"), 1000);
    expect(text.match(/^\+change.*\.ts/gm)).toHaveLength(60);
    expect(text).not.toContain(" context");
  });
});

describe("a listing shows every folder before any folder's tenth file", () => {
  const folders = range(12, (at) => `part${at}`);
  const names = (folder: string) => range(folder === "part0" ? 300 : 20, (at) => `item${at}.ts`);
  test.each<[string, (folder: string) => string[]]>([
    ["find", (folder) => names(folder).map((name) => `./src/${folder}/${name}`)],
    ["git status -s", (folder) => names(folder).map((name) => ` M src/${folder}/${name}`)],
    ["ls -R", (folder) => [`./src/${folder}:`, ...names(folder), ""]],
    ["tree", (folder) => [`├── ${folder}`, "│   └── lib", ...names(folder).map((name) => `│       ├── ${name}`)]],
  ])("%s", async (_, write) => {
    const text = await fit(folders.flatMap(write).join("\n"), 400);
    expect(new Set(text.match(/part\d+/g)).size).toBe(12);
    expect(text).not.toContain("item9.ts");
  });
});

test("a one-line log keeps its newest commits", async () => {
  const commits = range(200, (at) => `${(0xabc0000 + at * 7919).toString(16)} ${filler(at)}`);
  expect(keptLines(await fit(commits.join("\n"), 200)).slice(0, 5)).toEqual(commits.slice(0, 5));
});

test("the first file of a diff's summary is no table header", async () => {
  const files = range(200, (at) => ` src/${at === 90 ? "zeppelin" : `m${at}`}.ts | ${at + 1} +-`);
  expect(await fit(files.join("\n"), 200, "zeppelin")).not.toContain("m0.ts");
});

test("a file keeps its section of git status", async () => {
  const section = (title: string, from: number) => [
    title,
    ...range(90, (at) => `\tmodified:   src/f${from + at}.c`),
    "",
  ];
  const input = [...section("Changes to be committed:", 0), ...section("Changes not staged for commit:", 100)];
  const kept = keptLines(await fit(input.join("\n"), 120, "f150"));
  expect(kept[0]).toBe("Changes not staged for commit:");
  expect(kept).toContain("\tmodified:   src/f150.c");
});

test("a row keeps the header of its own aligned table", async () => {
  const pods = range(90, (at) => `pod/web-${at}    1/1     ${at === 61 ? "Evicted" : "Running"}   3d`);
  const services = range(90, (at) => `service/web-${at}   ClusterIP   10.0.0.${at}`);
  const input = ["NAME         READY   STATUS    AGE", ...pods, "", "NAME            TYPE        ADDRESS", ...services];
  expect(await fit(input.join("\n"), 250)).toContain("Evicted");
  expect(keptLines(await fit(input.join("\n"), 100, "ClusterIP 10.0.0.44"))[0]).toContain("ADDRESS");
});

test.each(["if (!user.active) return;", "user.active = null;"])("grep's one odd hit is kept: %s", async (odd) => {
  const hits = range(300, (at) => `lib/m${at}.js:${at + 1}:  ${at === 211 ? odd : `user.active = ${at % 2 === 0};`}`);
  expect(await fit(hits.join("\n"), 200)).toContain(odd);
});

describe("paging fields stay", () => {
  const items = range(120, (id) => ({ id, note: id === 70 ? "zeppelin" : filler(id) }));
  const cursor = base64(1, 10);
  test.each<[string, unknown, string]>([
    ["beside the list", { result: { items, NextToken: "t-42" } }, '"NextToken":"t-42"'],
    ["in an object of their own", { a: { b: { items, pageInfo: { hasNextPage: true } } } }, '"hasNextPage":true'],
    ["among other metadata", { items, meta: { note: paragraphs(1), paging: { offset: 120 } } }, '"offset":120'],
    ["as a link", { items, links: { self: filler(1) + filler(2), next: "/items?page=2" } }, "/items?page=2"],
    ["in one of several results", [{ id: 1 }, { id: 2, items, has_more: true }], '"has_more":true'],
    ["when the cursor is long base64", { items, next_cursor: cursor }, cursor],
  ])("%s", async (_, reply, expected) => {
    for (const query of ["zeppelin", undefined])
      expect(await fit(JSON.stringify(reply), 600, query)).toContain(expected);
  });
});

describe("base64 takes no room", () => {
  const wrapped = (seed: number) => base64(seed, 60).replace(/.{64}/g, "$&\n");
  test.each<[string, (seed: number) => string]>([
    ["in a line", (seed) => `![figure${seed}](data:image/png;base64,${base64(seed, 60)}) shows it.`],
    ["in wrapped lines", (seed) => `figure${seed}\n-----BEGIN DATA-----\n${wrapped(seed)}-----END DATA-----`],
    ["in JSON Lines", (seed) => JSON.stringify({ name: `figure${seed}`, data: base64(seed, 60) })],
  ])("%s", async (_, write) => {
    const options = { maxTokens: 1000, strategy: "quality_first" } as const;
    const { text } = await optimize(range(6, write).join("\n"), options);
    expect(text).not.toMatch(/[\w+/]{30}/);
    expect(text.match(/figure\d/g)).toHaveLength(6);
  });

  test("in JSON, which stays valid", async () => {
    const files = range(6, (seed) => ({ name: `figure${seed}`, content: `é\n${wrapped(seed)}` }));
    const text = await fit(JSON.stringify(files).replaceAll("é\\n", "\\u00e9"), 1000);
    expect(text).not.toMatch(/[\w+/]{30}/);
    expect(JSON.parse(text)[5].name).toBe("figure5");
  });

  test("but a key that is asked for is given", async () => {
    const lines = range(200, (at) => `key${at} ${base64(at, 2)}`);
    expect(await fit(lines.join("\n"), 500, "key77")).toContain(lines[77]);
  });
});

describe("carriage returns", () => {
  const bar = (name: string) => range(101, (at) => `${name} ${at}% of 80 MB`).join("\r");

  test("only the last frame of a line counts", async () => {
    const text = await fit(`start\n${bar("fetch")}\r\n${bar("unpack")}\ndone\n`, 300);
    expect(text).toMatch(/^start\nfetch 100% of 80 MB\r\nunpack 100% of 80 MB\ndone\n\[Full text/);
  });

  test("even when the line never ended", async () => {
    expect(await fit(bar("fetch"), 300)).toMatch(/^fetch 100% of 80 MB\n\[Full text/);
  });

  test("but those that end the lines of a file hide nothing", async () => {
    const rows = range(300, (at) => `item${at},${at}%,${at === 40 ? "zeppelin" : "plain"}`);
    expect(await fit(`${rows.join("\r")}\n`, 300, "zeppelin")).toContain("zeppelin");
  });
});

test("expand says which arguments it ignored, within the budget", async () => {
  const agent = new Agent({ agentId: "reader" });
  const { handle } = await agent.optimize(paragraphs(80), { maxTokens: 200 });
  const expand = expandOperation(agent);
  const { text } = await expand.run({ handle, page: 3, max_tokens: 200 });
  expect(text).toMatch(/^\[Ignored unknown argument: page\. Known: handle, query, offset/);
  expect(recount(text)).toBeLessThanOrEqual(200);
  expect((await expand.run({ handle, page: null, max_tokens: 200 })).text).not.toContain("Ignored");
});
