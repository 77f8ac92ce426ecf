import { unwatchFile, watchFile } from "node:fs";

const POLL_MS = 500;
/** An editor may empty a file before it writes it, and an empty config is a valid one. */
const SETTLE_MS = POLL_MS + 200;

/**
 * Calls `onChange` when the files have changed and then rested. Returns a function that stops it. They are polled,
 * since events are lost when a file is replaced by a rename or a swapped link, or lies on a container's mount.
 */
export function watchConfig(paths: readonly string[], onChange: () => void): () => void {
  let timer: NodeJS.Timeout | undefined;
  const changed = (now: { ino: number }, before: { ino: number }) => {
    // A file that is missing from the start is reported once.
    if (now.ino === 0 && before.ino === 0) return;
    clearTimeout(timer);
    timer = setTimeout(onChange, SETTLE_MS).unref();
  };
  for (const path of paths) watchFile(path, { interval: POLL_MS, persistent: false }, changed);
  return () => {
    clearTimeout(timer);
    for (const path of paths) unwatchFile(path, changed);
  };
}
