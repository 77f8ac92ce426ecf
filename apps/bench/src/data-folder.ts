import { existsSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { COMMAND_CASES } from "./commands/cases.ts";
import { CORPUS_SETS } from "./folders/sets.ts";
import { CONTEXT_SETS } from "./quality/context-sets.ts";
import { SEARCH_SETS, searchFiles } from "./quality/search-sets.ts";

const SET_FILES = ["documents.jsonl", "questions.jsonl"];
const LAYOUT = "apps/bench/README.md gives its layout.";

/** Refuses a wrong folder at once, rather than minutes into a run. */
export function requireDataFolder(data: string): void {
  if (!existsSync(data)) throw new Error(`The data folder ${data} does not exist. ${LAYOUT}`);
  if (!statSync(data).isDirectory()) throw new Error(`${data} is a file, not the data folder. ${LAYOUT}`);
  const needed = [
    ...CONTEXT_SETS.flatMap(({ name }) => SET_FILES.map((file) => join(data, "context", name, file))),
    ...SEARCH_SETS.flatMap((set) => Object.values(searchFiles(data, set))),
    ...CORPUS_SETS.flatMap(({ name }) => SET_FILES.map((file) => join(data, "corpus", name, file))),
    join(data, COMMAND_CASES),
  ];
  const missing = needed.filter((path) => !existsSync(path)).map((path) => relative(data, path));
  if (missing.length === 0) return;
  const more = missing.length > 3 ? ` and ${missing.length - 3} more` : "";
  throw new Error(`The data folder ${data} lacks ${missing.slice(0, 3).join(", ")}${more}. ${LAYOUT}`);
}
