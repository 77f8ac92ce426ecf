import { isAbsolute, relative } from "node:path";
import { withForwardSlashes } from "../paths/location.ts";

/** Whether a file or folder is left out. `subpath` is its path from the target down. */
export type Exclude = (entry: { path: string; realPath: string; subpath: string }) => boolean;

/**
 * A pattern counts from the working directory and from each searched folder, since people mean either. One without a
 * slash is a name at any depth, as in `.gitignore`.
 */
export async function compileExclude(patterns: readonly string[], cwd: string, realCwd: string): Promise<Exclude> {
  const { default: picomatch } = await import("picomatch");
  const globs = patterns.map((pattern) => withForwardSlashes(pattern).replace(/(?<=.)\/+$/, ""));
  const compile = (list: string[]) =>
    picomatch(
      list.flatMap((glob) => [glob, `${glob}/**`]),
      { dot: true, nonegate: true, posix: true },
    );
  const absolute = compile(globs.filter((glob) => isAbsolute(glob)));
  const within = compile(
    globs.filter((glob) => !isAbsolute(glob)).map((glob) => (glob.includes("/") ? glob : `**/${glob}`)),
  );
  return ({ path, realPath, subpath }) =>
    [path, realPath].some((whole) => absolute(withForwardSlashes(whole))) ||
    [subpath, relative(cwd, path), relative(realCwd, realPath)].some((part) => within(withForwardSlashes(part)));
}
