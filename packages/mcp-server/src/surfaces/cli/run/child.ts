import { type ChildProcess, spawn } from "node:child_process";
import { closeSync } from "node:fs";
import { Socket } from "node:net";
import { constants } from "node:os";
import type { Readable } from "node:stream";
import { getSystemErrorMap } from "node:util";
import { messageOf } from "@pystreammcp/core/internal";
import { openSharedPipe } from "./shared-pipe.ts";

/** How long a process that the command left in the background may hold its output open. */
const LINGER_MS = 500;

export interface Child {
  kill(signal: NodeJS.Signals): void;
  /** The exit code, once the output has been read too. */
  ended: Promise<number>;
}

export class CannotStart extends Error {
  constructor(program: string, cause: unknown) {
    const errno = cause instanceof Error && "errno" in cause ? Number(cause.errno) : 0;
    const [code, meaning] = getSystemErrorMap().get(errno) ?? [];
    const reason = code ? `${code === "ENOENT" ? "it was not found" : meaning} (${code})` : messageOf(cause);
    const hint = code === "ENOENT" && /[\s|&;<>=]/.test(program) ? " No shell reads it; for one, use sh -c '…'." : "";
    super(`Cannot start "${program}": ${reason}.${hint}`, { cause });
  }
}

export function exitCodeOf(signal: NodeJS.Signals): number {
  return 128 + constants.signals[signal];
}

/** Starts a program on our own stdin. `ended` rejects with `CannotStart`. */
export function startChild(program: string, args: string[], onOutput: (chunk: Buffer) => void): Child {
  const pipe = openSharedPipe();
  const target = pipe?.write ?? "pipe";
  let child: ChildProcess | undefined;
  const ended = new Promise<number>((resolve, reject) => {
    child = spawn(program, args, { stdio: ["inherit", target, target] });
    child.on("error", (error) => child?.pid === undefined && reject(error));
    if (child.pid === undefined) return;
    const streams = pipe ? [new Socket({ fd: pipe.read, writable: false })] : [child.stdout, child.stderr];
    const readers = streams.flatMap((stream) => (stream ? [read(stream, onOutput)] : []));
    child.on("exit", async (code, signal) => {
      await Promise.all(readers.map((finish) => finish()));
      resolve(signal ? exitCodeOf(signal) : (code ?? 1));
    });
  });
  if (pipe) closeSync(pipe.write);
  return {
    kill: (signal) => child?.kill(signal),
    ended: ended.catch((cause: unknown) => Promise.reject(new CannotStart(program, cause))),
  };
}

/** Reads a stream. The function that comes back waits for its end, though not for long. */
function read(stream: Readable, onOutput: (chunk: Buffer) => void): () => Promise<void> {
  const closed = new Promise((resolve) => stream.on("close", resolve));
  stream.on("data", onOutput).on("error", () => {});
  return async () => {
    // An immediate runs after the next poll, which reads whatever is still in the pipe.
    const timer = setTimeout(() => setImmediate(() => stream.destroy()), LINGER_MS);
    await closed;
    clearTimeout(timer);
  };
}
