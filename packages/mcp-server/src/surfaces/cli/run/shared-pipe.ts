import { execFileSync } from "node:child_process";
import { closeSync, constants, mkdtempSync, openSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** File descriptors. */
export interface Pipe {
  read: number;
  write: number;
}

/**
 * One pipe for both stdout and stderr, since only that keeps their order. Node makes none itself: its "pipes" are
 * sockets, one for each stream, on which `echo > /dev/stderr` fails. Nothing comes back where there is no `mkfifo` or
 * no temporary folder.
 */
export function openSharedPipe(): Pipe | undefined {
  if (process.platform === "win32") return undefined;
  let folder: string | undefined;
  let read: number | undefined;
  try {
    folder = mkdtempSync(join(tmpdir(), "pystreammcp-run-"));
    const path = join(folder, "output");
    execFileSync("mkfifo", [path], { stdio: "ignore" });
    read = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    return { read, write: openSync(path, constants.O_WRONLY) };
  } catch {
    if (read !== undefined) closeSync(read);
    return undefined;
  } finally {
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}
