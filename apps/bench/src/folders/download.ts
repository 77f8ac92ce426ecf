import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Origin } from "./origin.ts";

const CACHE = fileURLToPath(new URL("../../.cache/", import.meta.url));

function run(cwd: string, [program = "", ...args]: string[], environment: Origin["environment"] = {}): void {
  const env = { ...process.env, ...environment };
  const { error, status, stderr } = spawnSync(program, args, { cwd, env, encoding: "utf8" });
  if (status === 0) return;
  throw new Error(`\`${program} ${args.join(" ")}\` failed: ${error?.message ?? stderr.trim().slice(-2000)}`);
}

function downloadCommand({ registry, package: name, version }: Origin): string[] {
  if (registry === "npm") return ["npm", "pack", "--ignore-scripts", `${name}@${version}`];
  // Only the source distribution holds the documentation.
  return ["pip", "download", "--disable-pip-version-check", "--no-deps", "--no-binary", name, `${name}==${version}`];
}

/** The package's files. The user's own client downloads it once, from whichever registry that client is set to. */
export function unpackedPackage(origin: Origin): string {
  const unpacked = join(CACHE, `${origin.registry}-${origin.package}-${origin.version}`);
  if (existsSync(unpacked)) return unpacked;
  console.error(`Downloading ${origin.package} ${origin.version}.`);
  mkdirSync(CACHE, { recursive: true });
  // The folder gets its name last, so that an interrupted download is not taken for a whole one.
  const partial = mkdtempSync(join(CACHE, "partial-"));
  try {
    run(partial, downloadCommand(origin), origin.environment);
    const archive = readdirSync(partial).find((file) => /\.(tgz|tar\.gz)$/.test(file));
    if (archive === undefined) throw new Error(`${origin.package} ${origin.version} did not come as a tar archive.`);
    mkdirSync(join(partial, "files"));
    run(partial, ["tar", "-xzf", archive, "-C", "files", "--strip-components=1"]);
    renameSync(join(partial, "files"), unpacked);
    return unpacked;
  } finally {
    rmSync(partial, { recursive: true });
  }
}
