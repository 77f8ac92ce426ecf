import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, relative } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { listPackages, ROOT } from "./workspace.ts";

/** The new version of each package that one changeset bumps. */
function versionsAfter(name, bump) {
  const copy = mkdtempSync(join(tmpdir(), "pystreammcp-changesets-"));
  onTestFinished(() => rmSync(copy, { recursive: true }));
  const manifests = listPackages().map(({ folder }) => relative(ROOT, join(folder, "package.json")));
  for (const file of [...manifests, "package.json", "pnpm-workspace.yaml"]) cpSync(join(ROOT, file), join(copy, file));
  const config = JSON.parse(readFileSync(join(ROOT, ".changeset", "config.json"), "utf8"));
  cpSync(join(ROOT, ".changeset", "config.json"), join(copy, ".changeset", "config.json"));
  writeFileSync(join(copy, ".changeset", "config.json"), JSON.stringify({ ...config, changelog: false }));
  writeFileSync(join(copy, ".changeset", "one.md"), `---\n"@pystreammcp/${name}": ${bump}\n---\n\nA change.\n`);

  execFileSync(join(ROOT, "node_modules", ".bin", "changeset"), ["version"], { cwd: copy, stdio: "pipe" });

  const versionIn = (folder, file) => JSON.parse(readFileSync(join(folder, file), "utf8")).version;
  const bumped = manifests.filter((file) => versionIn(copy, file) !== versionIn(ROOT, file));
  return Object.fromEntries(bumped.map((file) => [basename(dirname(file)), versionIn(copy, file)]));
}

test("a changeset for one adapter bumps that adapter only", () => {
  expect(Object.keys(versionsAfter("adapter-langchain", "major"))).toEqual(["adapter-langchain"]);
});

test("a package that uses core's internals follows it with a patch of its own", () => {
  const patched = (id) => {
    const [major, minor, patch] = listPackages()
      .find((one) => one.id === id)
      .manifest.version.split(".");
    return `${major}.${minor}.${Number(patch) + 1}`;
  };
  expect(versionsAfter("core", "minor")).toMatchObject({
    local: patched("local"),
    "adapter-langchain": patched("adapter-langchain"),
  });
});
