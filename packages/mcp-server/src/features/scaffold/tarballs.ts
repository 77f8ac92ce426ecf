import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { messageOf, PyStreamMCPError } from "@pystreammcp/core/internal";
import { siblingTarball, tarballsOf } from "../../support/installation.ts";
import { PACKAGE_ROOT } from "../../version.ts";

/** With those that they depend on: npm would look for any that the project does not name in a registry. */
export const OUR_PACKAGES = ["core", "federation", "local", "mcp-server", "reasoning", "testing"];

/** Each package's tarball, by the package's name without its scope. */
export type Tarballs = Map<string, Buffer>;

const CLONE = fileURLToPath(new URL("../..", PACKAGE_ROOT));
const PNPM = join(CLONE, "node_modules", ".bin", "pnpm");

export async function readTarballs(folder: string): Promise<Tarballs> {
  const files = await readdir(folder).catch((cause) => {
    throw new PyStreamMCPError("path_not_found", `Cannot read the folder of tarballs: ${messageOf(cause)}`, { cause });
  });
  const tarballs: Tarballs = new Map();
  for (const id of OUR_PACKAGES) {
    const [file, ...others] = tarballsOf(id, files);
    if (!file || others.length > 0) {
      const found = file ? `several: ${[file, ...others].join(", ")}` : "none";
      const message = `${folder} must hold one tarball of @pystreammcp/${id}, and has ${found}.`;
      throw new PyStreamMCPError("invalid_argument", message);
    }
    tarballs.set(id, await readFile(join(folder, file)));
  }
  return tarballs;
}

/** The tarballs that this installation came from, or else those of the clone that it runs in. */
export async function ownTarballs(signal: AbortSignal | undefined): Promise<Tarballs | undefined> {
  const files = OUR_PACKAGES.map(siblingTarball);
  return files[0] && files.every(Boolean) ? readTarballs(dirname(files[0])) : packClone(signal);
}

/** When this code runs from a clone of the repository, the clone's packages as they are built now. */
async function packClone(signal: AbortSignal | undefined): Promise<Tarballs | undefined> {
  const isClone = existsSync(PNPM) && OUR_PACKAGES.every((id) => existsSync(join(CLONE, "packages", id, "dist")));
  if (!isClone) return undefined;
  const folder = await mkdtemp(join(tmpdir(), "pystreammcp-pack-"));
  try {
    const filters = OUR_PACKAGES.map((id) => `--filter=@pystreammcp/${id}`);
    await promisify(execFile)(PNPM, [...filters, "pack", "--pack-destination", folder], { cwd: CLONE, signal });
    return await readTarballs(folder);
  } catch (cause) {
    signal?.throwIfAborted();
    const message = `Cannot pack the packages of ${CLONE}. Pack them yourself, and give --packages. ${messageOf(cause)}`;
    throw new PyStreamMCPError("missing_package", message, { cause });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
