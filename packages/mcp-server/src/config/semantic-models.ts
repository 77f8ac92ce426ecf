import type { ModelOptions } from "@pystreammcp/core";
import { messageOf } from "@pystreammcp/core/internal";
import type { DownloadProgress } from "@pystreammcp/semantic";
import { importOptional, installAdvice, isInstalled } from "../support/optional-package.ts";
import { printNote, printWarnings } from "../support/output.ts";
import type { Config } from "./schema.ts";

const PACKAGE = "@pystreammcp/semantic";
const BYTES_PER_MB = 1024 * 1024;
const PROGRESS_STEPS = 5;

/** The models of a `[semantic]` table. Their package is light: it loads its runtime when a model is first asked. */
export async function semanticModels(
  table: Config["semantic"] = {},
  fromConfig: (path: string) => string,
): Promise<ModelOptions> {
  const { embedder, reranker, fallback, multilingual, threads, pooling } = table;
  const load = () => import("@pystreammcp/semantic");
  const semantic = await importOptional(PACKAGE, "Semantic ranking", load).catch((error: unknown) => {
    if (!fallback) throw error;
    printWarnings([{ message: `Ranking by words alone. ${messageOf(error)}` }]);
  });
  if (!semantic) return {};

  const optionsOf = (name: string | undefined) => ({
    model: name && /^[.~]/.test(name) ? fromConfig(name) : name,
    cacheDirectory: table.cache_directory && fromConfig(table.cache_directory),
    onProgress: downloadNotes(),
    multilingual,
    threads,
  });
  const settings = { pooling, queryPrefix: table.query_prefix, passagePrefix: table.passage_prefix };
  return {
    embedder: embedder === false ? undefined : semantic.localEmbedder({ ...optionsOf(embedder), ...settings }),
    reranker: reranker === false ? undefined : semantic.localReranker(optionsOf(reranker)),
    semanticFallback: fallback,
  };
}

/** For a question that words alone did not answer. */
export function semanticHint(): string {
  const hint = "hint: Words alone found no good match. Add --semantic to search by meaning too";
  return isInstalled(PACKAGE) ? `${hint}.` : `${hint}, once ${PACKAGE} is installed. ${installAdvice(PACKAGE)}`;
}

/** A few plain lines for each large file, since a server's stderr is a log. */
function downloadNotes(): (progress: DownloadProgress) => void {
  const shown = new Map<string, number>();
  return ({ model, loaded, total = 0 }) => {
    const step = Math.floor((loaded / total) * PROGRESS_STEPS);
    if (total < BYTES_PER_MB || shown.get(model) === step) return;
    shown.set(model, step);
    printNote(`Downloading ${model}: ${Math.round((loaded / total) * 100)}% of ${Math.round(total / BYTES_PER_MB)} MB`);
  };
}
