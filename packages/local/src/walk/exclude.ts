import { basename, isAbsolute, relative } from "node:path";
import { withForwardSlashes } from "../paths/location.ts";

/** Whether a file or folder is left out. `subpath` is its path from the target down. */
export type Exclude = (entry: { path: string; realPath: string; subpath: string }) => boolean;

/**
 * A pattern counts from the working directory and from each searched folder, since people mean either. One without a
 * slash is a name at any depth, and a leading slash may stand for either folder, as in `.gitignore`.
 */
export async function compileExclude(patterns: readonly string[], cwd: string, realCwd: string): Promise<Exclude> {
  const { default: picomatch } = await import("picomatch");
  const globs = patterns.map((pattern) => comparable(pattern).replace(/(?<=.)\/+$/, ""));
  const compile = (list: string[]) =>
    picomatch(
      // Brackets may be part of a name, as in "Drafts (old)".
      list.flatMap((glob) => [glob, glob.replace(/[()[\]{}]/g, "\\$&")]).flatMap((glob) => [glob, `${glob}/**`]),
      { dot: true, nonegate: true, posix: true },
    );
  const absolute = compile(globs.filter((glob) => isAbsolute(glob)));
  const within = compile(globs.map((glob) => (glob.includes("/") ? glob.replace(/^\/(?=.)/, "") : `**/${glob}`)));
  const byName = compile(globs.map((glob) => glob.replace(/^\*\*\/(?=.)/, "")).filter((glob) => !glob.includes("/")));
  return ({ path, realPath, subpath }) =>
    [path, realPath].some((whole) => absolute(comparable(whole))) ||
    // No wildcard matches the ".." of a path outside the working directory, so its own name is tried too.
    [path, realPath].some((whole) => byName(comparable(basename(whole))) && whole !== cwd && whole !== realCwd) ||
    [subpath, relative(cwd, path), relative(realCwd, realPath)].some((part) => within(comparable(part)));
}

/** A Mac may save "ü" as two characters, and a keyboard types it as one. */
function comparable(path: string): string {
  return withForwardSlashes(path).normalize("NFC");
}
