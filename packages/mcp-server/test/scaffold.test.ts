import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { parseEnv } from "node:util";
import { expect, test } from "vitest";
import { scaffoldServer } from "../src/features/scaffold/scaffold-server.ts";
import { OUR_PACKAGES } from "../src/features/scaffold/tarballs.ts";
import { Sandbox } from "./sandbox.ts";

// Installing and running the project is left to scripts/check-scaffold.ts, so here a tarball is any bytes.
function setUp(files: Record<string, string> = {}) {
  const box = new Sandbox(files);
  for (const id of OUR_PACKAGES) box.write(`../packed/pystreammcp-${id}-1.0.0.tgz`, id);
  const packages = box.path("../packed");
  return {
    box,
    packages,
    read: (file: string) => readFileSync(box.path(file), "utf8"),
    scaffold: (options = {}) => scaffoldServer({ name: "shop", directory: box.folder, packages, ...options }),
  };
}

const manifestAt = (path: string) => JSON.parse(readFileSync(new URL(`../../${path}`, import.meta.url), "utf8"));

test("writes into an empty folder, and into a new one beside other files or when asked", async () => {
  const empty = setUp({ "spec.md": "Mine." });
  expect((await empty.scaffold()).directory).toBe(empty.box.folder);
  expect(empty.read("spec.md")).toBe("Mine.");
  expect(empty.read(".gitignore")).toContain(".env");
  expect(empty.read("README.md")).toMatch(/^# shop\n/);
  expect(existsSync(empty.box.path(".cursor"))).toBe(false);

  const used = setUp({ "notes.txt": "" });
  expect((await used.scaffold()).directory).toBe(used.box.path("shop"));
  const asked = setUp();
  expect((await asked.scaffold({ newDir: true })).directory).toBe(asked.box.path("shop"));
});

test("carries the tarball of each of our packages that it needs, directly or not", async () => {
  const { scaffold, read } = setUp();
  await scaffold();
  const { dependencies, devDependencies } = JSON.parse(read("package.json"));
  const ranges = { ...dependencies, ...devDependencies };
  for (const id of OUR_PACKAGES) {
    expect(read(ranges[`@pystreammcp/${id}`].replace("file:", ""))).toBe(id);
    const needed = Object.keys(manifestAt(`${id}/package.json`).dependencies);
    expect(needed.filter((name) => name.startsWith("@pystreammcp/") && !(name in ranges))).toEqual([]);
  }
});

test("a changed tarball gets a new name, so that npm installs it", async () => {
  const { scaffold, box } = setUp();
  const before = await scaffold();
  box.write("../packed/pystreammcp-core-1.0.0.tgz", "rebuilt");
  const { files } = await scaffold({ force: true });
  expect(files.filter((file) => !before.files.includes(file))).toEqual([expect.stringContaining("-core-")]);
});

test("the template asks for the providers' versions that reasoning works with", () => {
  const { providers } = manifestAt("mcp-server/template/manifest.json");
  expect(manifestAt("reasoning/package.json").peerDependencies).toMatchObject(providers);
});

test("a missing or doubled tarball is named, and nothing is written", async () => {
  const { scaffold, box } = setUp();
  await expect(scaffold({ packages: box.folder })).rejects.toThrow("@pystreammcp/core, and has none");
  box.write("../packed/local.tgz", "");
  await expect(scaffold()).rejects.toThrow("@pystreammcp/local, and has several");
  expect(readdirSync(box.folder)).toEqual([]);
});

test("refuses a name that is a path, or that is not plain text everywhere", async () => {
  const { scaffold, box } = setUp();
  const names = ["", "..", "../up", "a/b", "a\\b", "-x", "a b", 'a"b', "a$b", "a\n", "NUL.txt", "x".repeat(65)];
  for (const name of names) await expect(scaffold({ name })).rejects.toMatchObject({ code: "invalid_argument" });
  expect(readdirSync(box.folder)).toEqual([]);
});

test("replaces files only when asked, and never through a link", async () => {
  const { scaffold, box, read } = setUp({ "shop/src/tools.ts": "mine", "shop/.env": "KEY=1", "other/keep": "" });
  await expect(scaffold()).rejects.toThrow("already has src/tools.ts");
  expect(readdirSync(box.path("shop")).sort()).toEqual([".env", "src"]);

  await scaffold({ force: true });
  expect(read("shop/src/tools.ts")).toContain("embeddedTool");
  expect(read("shop/.env")).toBe("KEY=1");

  box.link("shop/.cursor", "other");
  box.link("linked", "other");
  await expect(scaffold({ force: true, cursor: true })).rejects.toThrow("is a link");
  await expect(scaffold({ name: "linked" })).rejects.toThrow("is a link");
  expect(readdirSync(box.path("other"))).toEqual(["keep"]);
});

test("a second run in a project means that project", async () => {
  const { scaffold, box } = setUp();
  await scaffold();
  await expect(scaffold()).rejects.toThrow("already has");
  expect((await scaffold({ force: true })).directory).toBe(box.folder);
});

test.each([
  ["c.toml", '[model]\nprovider = "anthropic"\nname = "a $& #b"\nbase_url = "http://127.0.0.1:9"\napi_key = "s3cret"'],
  ["c.json", '\uFEFF{"provider":"anthropic","model":"a $& #b","base_url":"http://127.0.0.1:9","api_key":"s3cret"}'],
])("takes the model from %s, and not its key", async (file, text) => {
  const { scaffold, box, read } = setUp({ [file]: text });
  const { files, warnings } = await scaffold({ config: box.path(file) });
  expect({ ...parseEnv(read("shop/.env.example")) }).toEqual({
    MODEL_PROVIDER: "anthropic",
    MODEL_NAME: "a $& #b",
    MODEL_BASE_URL: "http://127.0.0.1:9",
    MODEL_API_KEY: "",
  });
  expect(JSON.parse(read("shop/package.json")).dependencies).toHaveProperty(["@ai-sdk/anthropic"]);
  expect(warnings).toEqual([expect.stringContaining("set MODEL_API_KEY")]);
  expect([...files.map((name) => read(`shop/${name}`)), ...warnings].join()).not.toContain("s3cret");
});

test("leaves out an address with a password, and refuses a config that it cannot use", async () => {
  const { scaffold, box, read } = setUp({
    "password.json": '{"provider":"ollama","base_url":"http://me:s3cret@127.0.0.1:9"}',
    "none.toml": "max_tokens = 500",
    "lines.json": '{"provider":"ollama","model":"a\\nOTHER=1"}',
  });
  await expect(scaffold({ config: box.path("none.toml") })).rejects.toThrow("provider must be one of");
  await expect(scaffold({ config: box.path("lines.json") })).rejects.toThrow("model must be one line");
  expect((await scaffold({ config: box.path("password.json") })).warnings[0]).toContain("MODEL_BASE_URL");
  expect(read("shop/.env.example")).not.toContain("s3cret");
});

test("the command passes its flags on, and prints the steps and an entry with absolute paths", async () => {
  const { box, packages, read } = setUp();
  const cwd = box.path('my "work"');
  mkdirSync(cwd);
  const [made, refused] = await Promise.all([
    box.run(["new", "shop", "--new-dir", "--cursor", "--packages", packages], { cwd }),
    box.run(["new", "../shop"], { cwd }),
  ]);
  expect(made.stdout).toContain("  cd ./shop\n  npm install\n");
  expect(JSON.parse(read('my "work"/shop/.cursor/mcp.json')).mcpServers).toEqual({
    shop: { command: process.execPath, args: [`${cwd}/shop/src/server.ts`] },
  });
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("It is not a path") });
});
