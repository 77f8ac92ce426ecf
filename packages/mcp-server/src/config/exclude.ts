import { isAbsolute, posix } from "node:path";
import untildify from "untildify";
import { literalGlob } from "../support/path-pattern.ts";

export const NOT_NEGATED = /^(?!!(?!\())/;
export const NEGATION_REFUSED = 'It names what to leave out, so it takes no leading "!"';

/** Globs for a source that counts them from `directory`, though they were written in the folder `writtenIn`. */
export function excludeGlobs(globs: readonly string[], writtenIn: string, directory: string): string[] {
  return globs.flatMap((given) => {
    const glob = untildify(given);
    const isAnywhere = glob.startsWith("**/") || !/\/./.test(glob);
    if (writtenIn === directory || isAnywhere || isAbsolute(glob)) return glob;
    return [glob, posix.join(literalGlob(writtenIn), glob)];
  });
}
