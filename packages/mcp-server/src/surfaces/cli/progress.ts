import type { IndexProgress } from "@pystreammcp/local";

export interface ProgressDisplay {
  report(source: string, progress: IndexProgress): void;
  /** Takes the bar off the screen. */
  clear(): void;
}

const READING = { doing: "Indexing", unit: "files" };
const EMBEDDING = { doing: "Embedding", unit: "passages" };

// Indexing that ends sooner would only make the bar flicker.
const DELAY_MS = 400;

/** One bar on stderr for all sources that are being indexed or embedded. There is none unless stderr is a terminal. */
export async function createProgressDisplay(): Promise<ProgressDisplay | undefined> {
  if (!process.stderr.isTTY) return undefined;
  const { SingleBar } = await import("cli-progress");
  const bar = new SingleBar({
    stream: process.stderr,
    format: "{doing} [{bar}] {value}/{total} {unit}",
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
      const all = [...bySource.values()];
      // Files and passages do not add up, so the bar shows files for as long as any source reads them.
      const isReading = !progress.stage || all.some(({ stage, done, total }) => !stage && done < total);
      const shown = all.filter(({ stage }) => isReading === !stage);
      const sum = (field: "done" | "total") => shown.reduce((sum, each) => sum + each[field], 0);
      const words = isReading ? READING : EMBEDDING;
      if (!bar.isActive) bar.start(sum("total"), sum("done"), { ...words });
      bar.setTotal(sum("total"));
      bar.update(sum("done"), words);
    },
    clear: () => bar.stop(),
  };
}
