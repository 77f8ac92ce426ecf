import { createHash } from "node:crypto";
import { closeSync, constants, fstatSync, openSync, readFileSync, type Stats, statSync } from "node:fs";
import { MAX_INPUT_LENGTH } from "@pystreammcp/core/internal";
import { FileProblem } from "../paths/file-errors.ts";

// Should the file be swapped after it was checked, a FIFO must not block and a link must not lead elsewhere.
const OPEN_FLAGS = constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW;

/** Reads a regular file by its real path. `stats` is from just before the read. */
export function readBytes(realPath: string): { bytes: Buffer; stats: Stats } {
  // Merely opening a device or a FIFO can have effects.
  requireReadable(statSync(realPath));
  const descriptor = openSync(realPath, OPEN_FLAGS);
  try {
    const stats = fstatSync(descriptor);
    requireReadable(stats);
    return { bytes: readFileSync(descriptor), stats };
  } finally {
    closeSync(descriptor);
  }
}

export function digestOf(bytes: Buffer): string {
  return createHash("sha256").update(bytes).digest("base64");
}

function requireReadable(stats: Stats): void {
  if (!stats.isFile()) throw new FileProblem(`it is ${kindOf(stats)}, not a regular file`);
  requireWithinLimit(stats.size, `it has ${stats.size} bytes`);
}

export function requireWithinLimit(size: number, finding: string): void {
  if (size <= MAX_INPUT_LENGTH) return;
  throw new FileProblem(`${finding}; the limit is ${MAX_INPUT_LENGTH} (64 MiB)`, { code: "input_too_large" });
}

function kindOf(stats: Stats): string {
  if (stats.isDirectory()) return "a folder";
  if (stats.isFIFO()) return "a FIFO (named pipe)";
  return stats.isSocket() ? "a socket" : "a device";
}
