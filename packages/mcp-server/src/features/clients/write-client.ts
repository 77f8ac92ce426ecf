import { constants, existsSync } from "node:fs";
import { copyFile, readFile } from "node:fs/promises";
import { PyStreamMCPError } from "@pystreammcp/core/internal";
import writeFileAtomic from "write-file-atomic";

/** Replaces the text of a client's file, and resolves to the path of a backup. An earlier backup is never replaced. */
export async function writeClientFile(path: string, before: string, after: string): Promise<string> {
  const bytes = await readFile(path);
  const mark = ["", "\uFEFF"].find((start) => bytes.equals(Buffer.from(start + before)));
  if (mark === undefined) {
    const message = `${path} is not in UTF-8, or has just changed, so it was left as it is. Save it as UTF-8 and try again.`;
    throw new PyStreamMCPError("invalid_config", message);
  }
  let backup = `${path}.bak`;
  for (let count = 2; existsSync(backup); count++) backup = `${path}.bak${count}`;
  await copyFile(path, backup, constants.COPYFILE_EXCL);
  await writeFileAtomic(path, mark + after);
  return backup;
}
