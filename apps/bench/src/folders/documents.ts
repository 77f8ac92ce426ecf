import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import type { Origin } from "./origin.ts";

export interface Document {
  /** Its path below the folder. */
  id: string;
  text: string;
}

export function readFolder(
  folder: string,
  { extensions, exclude }: Pick<Origin, "extensions" | "exclude">,
): Document[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll(sep, "/"))
    .filter((id) => extensions.some((end) => id.endsWith(end)) && !exclude.some((start) => id.startsWith(start)))
    .filter((id) => statSync(join(folder, id)).isFile())
    .sort()
    .map((id) => ({ id, text: readFileSync(join(folder, id), "utf8") }));
}

export function writeFolder(folder: string, documents: Document[]): void {
  for (const { id, text } of documents) {
    const path = join(folder, id);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}
