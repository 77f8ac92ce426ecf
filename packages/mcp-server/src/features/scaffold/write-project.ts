import { lstat, mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { messageOf, PyStreamMCPError } from "@pystreammcp/core/internal";
import writeFileAtomic from "write-file-atomic";

const entryAt = (path: string) => lstat(path).catch(() => undefined);

/** Checks every path before it writes to any, and takes back what it made if a write fails. */
export async function writeProject(directory: string, files: Map<string, string | Buffer>, force: boolean) {
  const existing: string[] = [];
  for (const file of files.keys()) if (await isTaken(directory, file)) existing.push(file);
  if (existing.length > 0 && !force) {
    const message = `${directory} already has ${existing.join(", ")}. Nothing was written. Choose another name, or replace them with --force.`;
    throw new PyStreamMCPError("invalid_argument", message);
  }

  const made: string[] = [];
  try {
    for (const [file, content] of files) {
      const path = join(directory, file);
      const folder = await mkdir(dirname(path), { recursive: true });
      if (folder) made.push(folder);
      if (existing.includes(file)) await writeFileAtomic(path, content);
      else await writeFile(path, content, { flag: "wx" }).then(() => made.push(path));
    }
  } catch (cause) {
    for (const path of made) await rm(path, { recursive: true, force: true });
    throw new PyStreamMCPError("invalid_argument", `Cannot write to ${directory}: ${messageOf(cause)}`, { cause });
  }
}

/** Whether the file is there. Throws if a link would lead the write elsewhere, or something else is in its way. */
async function isTaken(directory: string, file: string): Promise<boolean> {
  const segments = file.split("/");
  for (let depth = 0; depth <= segments.length; depth++) {
    const path = join(directory, ...segments.slice(0, depth));
    const entry = await entryAt(path);
    if (!entry) return false;
    const isLast = depth === segments.length;
    if (isLast ? entry.isFile() : entry.isDirectory()) continue;
    const problem = entry.isSymbolicLink() ? "is a link" : `is not a ${isLast ? "file" : "folder"}`;
    throw new PyStreamMCPError("invalid_argument", `${path} is in the way: it ${problem}. Nothing was written.`);
  }
  return true;
}
