import { extname, posix } from "node:path";
import type { Filter } from "@pystreammcp/core";
import { matchesFilter, requireApplicable } from "@pystreammcp/core/internal";
import { locationOf } from "../paths/location.ts";
import { Corpus, type CorpusFile } from "../search-index/corpus.ts";
import type { SkippedPath } from "../walk/walk.ts";

const FIELDS_OF_ANY_FILE = ["path", "folder", "extension"];

/** The files that pass `filter`. A field that no file has is most likely misspelt, and is refused. */
export function narrow({ files }: Corpus, filter: Filter, source: string, cwd: string): Corpus {
  const fields = new Set([...FIELDS_OF_ANY_FILE, ...files.flatMap(({ fields }) => Object.keys(fields))]);
  requireApplicable(source, filter, files.length > 0 ? fields : undefined);
  return new Corpus(files.filter((file) => matchesFilter(metadataOf(file, cwd), filter)));
}

/** What was skipped where `filter` looks. Its front matter is unknown, and it may be a folder. */
export function narrowSkipped(skipped: SkippedPath[], filter: Filter, cwd: string): SkippedPath[] {
  const conditions = Object.entries(filter).filter(([field]) => FIELDS_OF_ANY_FILE.includes(field));
  return skipped.filter(({ path }) => {
    const metadata = metadataOf({ path, fields: {} }, cwd);
    const asFolder = `${locationOf(path, cwd)}/`;
    return conditions.every(([field, condition]) => {
      if (matchesFilter(metadata, { [field]: condition })) return true;
      if (field === "extension") return extname(path) === "";
      return [condition].flat().some((wanted) => `${wanted}/`.startsWith(asFolder));
    });
  });
}

/** Front matter cannot claim another place for its file. */
function metadataOf({ path, fields }: Pick<CorpusFile, "path" | "fields">, cwd: string): Record<string, unknown> {
  const location = locationOf(path, cwd);
  const folder: string[] = [];
  for (let at = posix.dirname(location); at !== posix.dirname(at); at = posix.dirname(at)) folder.push(at, `${at}/`);
  const extension = extname(path).toLowerCase();
  return { ...fields, path: location, folder, extension: [extension, extension.slice(1)] };
}
