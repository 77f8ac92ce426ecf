import { basename } from "node:path";
import { messageOf, PyStreamMCPError, requireInteger, untilAborted } from "@pystreammcp/core/internal";
import type { DownloadProgress } from "./hub.ts";
import { fingerprintOf, type ModelPlace, placeOf, prepareFiles } from "./model-files.ts";
import { runJob } from "./runner/client.ts";
import type { ModelFiles, Task } from "./runner/protocol.ts";

export interface LocalModelOptions {
  /** A name on the Hugging Face hub, or the path of a folder. */
  model?: string | undefined;
  /** Where downloads are kept. Default: `PYSTREAMMCP_MODELS`, or the platform's cache folder. */
  cacheDirectory?: string | undefined;
  onProgress?: ((progress: DownloadProgress) => void) | undefined;
  /** Whether it reads more than English. Default: whether its name says "multilingual". */
  multilingual?: boolean | undefined;
  /** How many threads one inference may use. Default: one for each core. */
  threads?: number | undefined;
}

/** A model that is fetched and loaded on first use. A load that failed is tried again by the next call. */
export class LocalModel {
  readonly id: string;
  readonly multilingual: boolean;
  readonly #place: ModelPlace;
  readonly #prepare: () => Promise<ModelFiles>;
  #files: Promise<ModelFiles> | undefined;

  constructor(defaultModel: string, options: LocalModelOptions) {
    if (typeof options !== "object" || options === null)
      throw new PyStreamMCPError("invalid_argument", `Give the model as an option: { model: "${defaultModel}" }.`);
    const { model = defaultModel, threads, onProgress } = options;
    if (typeof model !== "string" || model.trim() === "")
      throw new PyStreamMCPError("invalid_argument", "model must be a name on the hub, or the path of a folder.");
    if (threads !== undefined) requireInteger("threads", threads, 1);
    const place = placeOf(model, options.cacheDirectory);
    this.id = place.fromHub ? model : `${basename(place.folder)}@${fingerprintOf(place)}`;
    this.multilingual = options.multilingual ?? /multilingual/i.test(basename(model));
    this.#place = place;
    this.#prepare = () =>
      prepareFiles(place, onProgress).then(
        (weights) => ({ folder: place.folder, weights, fingerprint: fingerprintOf(place), threads }),
        (cause: unknown) => this.#failToLoad(cause),
      );
  }

  /** For each text its vector, or its score as a vector of one. */
  async run(task: Task, texts: readonly string[], signal: AbortSignal | undefined): Promise<Float32Array[]> {
    if (!Array.isArray(texts) || texts.some((text) => typeof text !== "string"))
      throw new PyStreamMCPError("invalid_argument", "texts must be an array of strings.");
    if (texts.length === 0) return [];
    const model = await untilAborted(signal, () => (this.#files ??= this.#prepare()));
    const outcome = await runJob({ model, task, texts }, signal);
    // Copied, since each arrives as a view of the whole message.
    if ("rows" in outcome) return outcome.rows.map((row) => row.slice());
    const error = new Error(outcome.message);
    if (outcome.failed === "load") this.#failToLoad(error);
    throw error;
  }

  #failToLoad(cause: unknown): never {
    this.#files = undefined;
    throw new PyStreamMCPError("model_unavailable", unavailable(this.#place, cause), { cause });
  }
}

function unavailable({ model, folder, fromHub }: ModelPlace, cause: unknown): string {
  const advice = fromHub
    ? `To use it without the hub, run "hf download ${model} --local-dir <folder>" where the hub can be reached, and ` +
      `give that folder as the model. If its files are damaged, delete ${folder}.`
    : 'Fill it with "hf download <name> --local-dir <folder>", or give a name on the hub, which is then downloaded.';
  return `Model "${model}" cannot be loaded: ${messageOf(cause).replace(/\.$/, "")}. ${advice}`;
}
