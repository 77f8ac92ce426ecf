import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "..");

export interface Manifest {
  name: string;
  version: string;
  exports?: Record<string, { types: string }>;
  dependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
  optionalDependencies?: Record<string, string>;
}

export interface Package {
  /** The folder's name, such as "core". */
  id: string;
  folder: string;
  manifest: Manifest;
}

export function listPackages(): Package[] {
  return readdirSync(join(ROOT, "packages")).map((id) => {
    const folder = join(ROOT, "packages", id);
    const manifest: Manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    return { id, folder, manifest };
  });
}

/** Runs a program to its end, shows what it prints, and throws if it fails. */
export function run(cwd: string, program: string, ...args: string[]): void {
  execFileSync(program, args, { cwd, stdio: ["ignore", "inherit", "inherit"] });
}

/** Packs every package as it would be published, and returns each one's tarball by its id. */
export function packAll(destination: string): Map<string, string> {
  return new Map(
    listPackages().map(({ id, folder }) => {
      const tarball = join(destination, `${id}.tgz`);
      execFileSync("pnpm", ["pack", "--out", tarball], { cwd: folder });
      return [id, tarball];
    }),
  );
}

/** Makes an empty project and installs packages into it with npm. */
export function installProject(folder: string, packages: string[]): void {
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module" }));
  install(folder, packages);
}

export function install(folder: string, packages: string[]): void {
  run(folder, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", "--loglevel=error", ...packages);
}
