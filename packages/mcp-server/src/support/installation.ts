import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { PACKAGE_ROOT } from "../version.ts";

/** The project that holds this package as `node_modules/@pystreammcp/mcp-server`, if one does. */
export const HOST_PROJECT = resolve(fileURLToPath(new URL("../../..", PACKAGE_ROOT)));

/** Takes `pnpm pack`'s names, such as `pystreammcp-core-1.0.0.tgz`, and plain ones, such as `core.tgz`. */
export function tarballsOf(id: string, files: string[]): string[] {
  const pattern = new RegExp(`^(?:pystreammcp-)?${id}(?:-[\\da-f].*)?\\.tgz$`);
  return files.filter((name) => pattern.test(name));
}

/** One of our packages' tarball, if this package was installed from a folder that has it. A git install always was. */
export function siblingTarball(id: string): string | undefined {
  try {
    const { dependencies, devDependencies } = JSON.parse(readFileSync(join(HOST_PROJECT, "package.json"), "utf8"));
    const [, own] = /^file:(.+\.tgz)$/.exec({ ...devDependencies, ...dependencies }["@pystreammcp/mcp-server"]) ?? [];
    if (!own) return undefined;
    const folder = dirname(resolve(HOST_PROJECT, own));
    const [file, ...others] = tarballsOf(id, readdirSync(folder));
    return file && others.length === 0 ? join(folder, file) : undefined;
  } catch {
    return undefined;
  }
}
