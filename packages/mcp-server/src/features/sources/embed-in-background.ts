import { messageOf } from "@pystreammcp/core/internal";
import type { Runtime } from "../../calls/runtime.ts";
import { fileSourcesOf, type GuardedFiles } from "./guarded-files.ts";

/** Embeds the configured files, now and after each reload, until the server closes. Nothing waits for it. */
export function embedInBackground(runtime: Runtime): void {
  const { models, registry } = runtime.project.agent;
  const embedder = models?.embedder;
  if (!embedder) return;
  const closing = new AbortController();
  const { signal } = closing;
  const begun = new WeakSet<GuardedFiles>();
  const isCurrent = (source: GuardedFiles) => !signal.aborted && fileSourcesOf(registry).includes(source);

  async function embed(source: GuardedFiles): Promise<void> {
    if (begun.has(source) || !isCurrent(source)) return;
    begun.add(source);
    try {
      const { passages, embedded } = await source.refresh({ signal, embedder });
      runtime.log("info", "source embedded", { source: source.name, passages, embedded });
    } catch (error) {
      // The next question to it tries again.
      if (isCurrent(source)) runtime.log("warn", `Source "${source.name}" was not embedded: ${messageOf(error)}`);
    }
  }

  // One source at a time: they share the model, and each is searched by meaning as soon as it is complete.
  let queue = Promise.resolve();
  const start = () => {
    for (const source of fileSourcesOf(registry)) queue = queue.then(() => embed(source));
  };
  runtime.onReload(start);
  runtime.onClose(() => closing.abort());
  start();
}
