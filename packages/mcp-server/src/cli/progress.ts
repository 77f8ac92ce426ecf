import type { IndexProgress } from "@pystreammcp/local";

export interface ProgressDisplay {
  report(source: string, progress: IndexProgress): void;
  /** Takes the bar off the screen. */
  clear(): void;
}

// Indexing that ends sooner would only make the bar flicker.
const DELAY_MS = 400;

/** One bar on stderr for all sources that are being indexed. There is none unless stderr is a terminal. */
export async function createProgressDisplay(): Promise<ProgressDisplay | undefined> {
  if (!process.stderr.isTTY) return undefined;
  const { SingleBar } = await import("cli-progress");
  const bar = new SingleBar({
    stream: process.stderr,
    format: "Indexing [{bar}] {value}/{total} files",
    barsize: 30,
    clearOnComplete: true,
    // Otherwise it turns the terminal's wrapping off, and Ctrl-C would leave it so.
    linewrap: true,
  });
  const bySource = new Map<string, IndexProgress>();
  let startedAt: number | undefined;

  return {
    report(source, progress) {
      bySource.set(source, progress);
      startedAt ??= performance.now();
      if (performance.now() - startedAt < DELAY_MS) return;
      const sum = (field: "done" | "total") => [...bySource.values()].reduce((all, each) => all + each[field], 0);
      if (!bar.isActive) bar.start(sum("total"), sum("done"));
      bar.setTotal(sum("total"));
      bar.update(sum("done"));
    },
    clear: () => bar.stop(),
  };
}
