import { existsSync, statSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { PyStreamMCPError } from "@pystreammcp/core/internal";
import untildify from "untildify";

/** A file, a folder or a glob. */
export interface PathPattern {
  /** The file or folder itself, or the folder where the glob starts. */
  base: string;
  /** The segments that paths under `base` must match. Empty for a file or a folder. */
  glob: string[];
}

const GLOB_SYNTAX = /[*?[{]|[!+@]\(/;

/** Expands `~`, and starts a relative path at `directory`. */
export function absolutePath(path: string, directory: string): string {
  // An empty shell variable must not come to mean the whole directory.
  if (path === "") throw new PyStreamMCPError("invalid_argument", "A path must not be empty.");
  return resolve(directory, untildify(path));
}

/** Reads an absolute path as `fileSource` does: a name that exists, such as `[id]`, is meant literally. */
export function parsePattern(path: string): PathPattern {
  const segments = path.split(sep);
  const start = segments.findIndex(
    (segment, index) => GLOB_SYNTAX.test(segment) && !existsSync(segments.slice(0, index + 1).join(sep)),
  );
  if (start < 0) return { base: path, glob: [] };
  return { base: resolve(segments.slice(0, start).join(sep) + sep), glob: segments.slice(start) };
}

/** A glob that matches only this path. Brackets escape, since a backslash is a separator on Windows. */
export function literalGlob(path: string): string {
  return path.replaceAll(sep, "/").replace(/[*?[\]{}()|+@$"]/g, "[$&]");
}

/** Where relative paths start when no config file says: the folder of the first of these absolute roots. */
export function defaultDirectory([first = "/"]: readonly string[]): string {
  const { base } = parsePattern(first);
  return existsSync(base) && !statSync(base).isDirectory() ? dirname(base) : base;
}

/** The names that lead from `base` down to `path`, or nothing if `path` lies elsewhere. */
export function namesBelow(base: string, path: string): string[] | undefined {
  const subpath = relative(base, path);
  const names = subpath.split(sep).filter(Boolean);
  return isAbsolute(subpath) || names[0] === ".." ? undefined : names;
}

/** Whether a pattern covers the path with these names below its base, and whether that path is hidden from it. */
export async function matchPattern({ glob }: PathPattern, names: string[]): Promise<"covered" | "hidden" | "outside"> {
  const hiddenNames = names.filter(isHidden);
  if (glob.length === 0) return hiddenNames.length > 0 ? "hidden" : "covered";

  const { default: picomatch } = await import("picomatch");
  const matches = (name: string, pattern: string) =>
    picomatch.isMatch(name, pattern, { dot: true, nonegate: true, posix: true });
  // A folder that matches brings all that it holds.
  const matchedAt = names.findIndex((_, index) => matches(names.slice(0, index + 1).join("/"), glob.join("/")));
  if (matchedAt < 0) return "outside";
  const isSpelledOut = (name: string) => glob.some((segment) => isHidden(segment) && matches(name, segment));
  return hiddenNames.every(isSpelledOut) && !names.slice(matchedAt + 1).some(isHidden) ? "covered" : "hidden";
}

function isHidden(name: string): boolean {
  return name.startsWith(".");
}
