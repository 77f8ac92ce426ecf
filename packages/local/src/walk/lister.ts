import { destinationOf, Roots } from "../paths/roots.ts";
import type { Pacer } from "../scheduling/pacer.ts";
import { compileExclude, type Exclude } from "./exclude.ts";
import type { Target } from "./targets.ts";
import { type Listing, walk } from "./walk.ts";
import { Watch } from "./watch.ts";

/** Fewer files are walked in about a millisecond, which is not worth a watch. */
export const FEWEST_WATCHED = 200;

/** Lists a source's files, without a walk when it is sure that nothing has changed. */
export class Lister {
  readonly #targets: readonly Target[];
  readonly #roots: readonly string[] | undefined;
  readonly #cwd: string;
  readonly #patterns: readonly string[];
  #exclude: Exclude | undefined;
  #listing: Listing | undefined;
  #watch: Watch | undefined;

  constructor(
    targets: readonly Target[],
    roots: readonly string[] | undefined,
    cwd: string,
    patterns: readonly string[] = [],
  ) {
    this.#patterns = patterns;
    this.#targets = targets;
    this.#roots = roots;
    this.#cwd = cwd;
  }

  /** The very object of the last call if that still holds, unless `mustWalk`. */
  async list(excluded: ReadonlySet<string>, pacer: Pacer, mustWalk: boolean): Promise<Listing> {
    const last = this.#listing;
    if (last && !last.failure && !mustWalk && (await this.#watch?.isUnchanged())) return last;
    this.close();
    // Watching starts with the second walk, so a command that asks once pays nothing.
    const watch = last && last.files.size >= FEWEST_WATCHED ? new Watch(excluded) : undefined;
    try {
      for (const root of this.#roots ?? []) watch?.path(root);
      if (this.#patterns.length > 0)
        this.#exclude ??= await compileExclude(this.#patterns, this.#cwd, destinationOf(this.#cwd));
      const roots = new Roots(this.#roots, this.#cwd);
      this.#listing = await walk(this.#targets, { roots, excluded, exclude: this.#exclude, pacer, watch });
    } catch (error) {
      watch?.close();
      throw error;
    }
    this.#watch = watch;
    return this.#listing;
  }

  close(): void {
    this.#watch?.close();
    this.#watch = undefined;
  }
}
