import { readdir, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { namesBelow, parsePattern } from "../../support/path-pattern.ts";
import type { ReadAccess } from "./read-access.ts";

/** A link further in is found when a search first meets it. */
const MOST_FOLDERS = 5000;

/**
 * The real paths that links under `paths` lead to and `access` refuses, such as a `.env`. Those outside all of its
 * bases are not listed: a file source does not follow a link there. `known` are links to follow besides.
 */
export async function refusedLinks(
  paths: readonly string[],
  access: ReadAccess,
  signal: AbortSignal,
  known: readonly string[] = [],
): Promise<string[]> {
  const bases = await realPaths(access.bases);
  const refused = new Set<string>();
  const starts = await realPaths(paths.map((path) => parsePattern(path).base));
  // The loop also takes the folders that are added on the way.
  const folders = new Map(starts.map((folder) => [folder, { isLinked: false }]));

  async function follow(link: string): Promise<void> {
    const target = await realpath(link);
    if (!bases.some((base) => namesBelow(base, target))) return;
    const isFolder = (await stat(target)).isDirectory();
    if (isFolder && (access.mayAllowBelow(target) || !(await access.refuses(target)))) {
      if (folders.get(target)?.isLinked) return;
      folders.delete(target);
      folders.set(target, { isLinked: true });
    } else if (await access.refuses(target)) refused.add(target);
  }

  let left = MOST_FOLDERS;
  for (const [folder, { isLinked }] of folders) {
    signal.throwIfAborted();
    if (left-- === 0) break;
    // What cannot be read here is not indexed either.
    for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
      if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
      const path = join(folder, entry.name);
      if (isLinked || entry.isSymbolicLink()) await follow(path).catch(() => {});
      else if (entry.isDirectory() && !folders.has(path)) folders.set(path, { isLinked: false });
    }
  }
  for (const link of known) {
    const [target] = await realPaths([link]);
    const isListed = target === undefined || [...refused].some((path) => namesBelow(path, target));
    if (!isListed && (await access.refuses(target))) refused.add(target);
  }
  return [...refused];
}

async function realPaths(paths: readonly string[]): Promise<string[]> {
  return (await Promise.all(paths.map((path) => realpath(path).catch(() => [])))).flat();
}
