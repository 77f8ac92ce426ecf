import { statSync } from "node:fs";
import { relative, resolve } from "node:path";
import { PyStreamMCPError, type Warning } from "@pystreammcp/core";
import { FormatProblem } from "../documents/frontmatter.ts";
import { decodeText } from "../documents/plain-text.ts";
import { readBytes } from "../documents/read-bytes.ts";
import { reasonOf } from "../paths/file-errors.ts";
import { locationOf, withForwardSlashes } from "../paths/location.ts";
import { Roots, requirePath } from "../paths/roots.ts";
import { Pacer } from "../scheduling/pacer.ts";
import { skipWarnings } from "../source/warnings.ts";
import { settledSignatureOf } from "../walk/signature.ts";
import { type FoundFile, walk } from "../walk/walk.ts";
import { type Concept, EXTENSION, parseConcept } from "./concept.ts";

export interface Bundle {
  concepts: Concept[];
  /** One for each file that could not be read. */
  warnings: Warning[];
}

interface Reading {
  signature: string;
  concept?: Concept | undefined;
  warning?: Warning;
}

/** Reads the bundle in a folder, and from then on only the files that changed. Nothing outside the folder is read. */
export class BundleReader {
  readonly folder: string;
  readonly #given: string;
  readonly #cwd: string;
  #readings = new Map<string, Reading>();

  constructor(path: string, cwd = ".") {
    this.#given = requirePath(path);
    this.#cwd = resolve(cwd);
    this.folder = resolve(cwd, path);
  }

  async read(signal?: AbortSignal): Promise<Bundle> {
    const roots = new Roots([this.folder], this.#cwd);
    if (!statSync(roots.resolve(this.folder, this.#given)).isDirectory()) {
      throw new PyStreamMCPError("invalid_argument", `"${this.#given}" is a file. An OKF bundle is a folder.`);
    }
    const pacer = new Pacer(signal);
    const listing = await walk([{ given: this.#given, path: this.folder }], { roots, excluded: new Set(), pacer });
    if (listing.failure) throw listing.failure;

    const readings = new Map<string, Reading>();
    for (const found of listing.files.values()) {
      if (pacer.due) await pacer.pause();
      if (!EXTENSION.test(found.path) || !EXTENSION.test(found.realPath)) continue;
      const known = this.#readings.get(found.path);
      readings.set(found.path, known?.signature === found.signature ? known : this.#readFile(found));
    }
    this.#readings = readings;
    const all = [...readings.values()];
    const unlisted = listing.skipped.filter(({ path }) => path !== this.folder);
    return {
      concepts: all.flatMap(({ concept }) => concept ?? []),
      warnings: [...all.flatMap(({ warning }) => warning ?? []), ...skipWarnings(unlisted, this.#cwd)],
    };
  }

  locationOf(file: string): string {
    return locationOf(resolve(this.folder, file), this.#cwd);
  }

  #readFile({ path, realPath }: FoundFile): Reading {
    const location = this.locationOf(path);
    let signature = "";
    try {
      const { bytes, stats } = readBytes(realPath);
      signature = settledSignatureOf(stats, Date.now());
      const file = withForwardSlashes(relative(this.folder, path));
      return { signature, concept: parseConcept(decodeText(bytes), file, location) };
    } catch (error) {
      return { signature, warning: skipped(location, error) };
    }
  }
}

export function skipped(location: string, error: unknown): Warning {
  const place = error instanceof FormatProblem ? `${location}:${error.line}` : location;
  return { code: "document_skipped", message: `Skipped ${place}: ${reasonOf(error)}.` };
}
