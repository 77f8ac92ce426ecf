import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { requireDataFolder } from "./data-folder.ts";

const REPOSITORY = fileURLToPath(new URL("../../../", import.meta.url));

/** Throws, with a message for the user, on wrong usage or a wrong data folder. */
export function readCommandLine(args: string[], known: string[]) {
  const usage = `Usage: pnpm bench <data folder> [--only ${known.join(",")}] [--sample <questions>] [--against <checkout>] [--out <folder>]`;
  const text = { type: "string" } as const;
  const options = { only: text, sample: text, against: text, out: text };
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options });
  const [folder, ...extra] = positionals;
  if (folder === undefined || extra.length > 0) throw new Error(`Give one data folder.\n${usage}`);
  const names = values.only?.split(",") ?? known;
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new Error(`There is no benchmark "${unknown}".\n${usage}`);
  if (values.sample !== undefined && !/^[1-9]\d*$/.test(values.sample)) {
    throw new Error(`--sample must be a whole number above 0; got "${values.sample}".`);
  }
  // pnpm runs a script from the repository's root, wherever it was called.
  const fromCaller = (path: string) => resolve(process.env.INIT_CWD ?? ".", path);
  const data = fromCaller(folder);
  requireDataFolder(data);
  const sample = values.sample === undefined ? undefined : Number(values.sample);
  const against = values.against === undefined ? undefined : fromCaller(values.against);
  // A trial, on a sample or against another build, must not replace the published figures.
  const docs = sample === undefined && against === undefined ? join(REPOSITORY, "docs") : undefined;
  return { data, names, sample, against, out: values.out === undefined ? docs : fromCaller(values.out) };
}
