import { createRequire } from "node:module";
import type { Embedder } from "@pystreammcp/core";
import { PyStreamMCPError } from "@pystreammcp/core/internal";
import { LocalModel, type LocalModelOptions } from "./local-model.ts";

export interface LocalEmbedderOptions extends LocalModelOptions {
  /** How the vectors of a text's tokens become one. The model's card says which it was trained for. Default "mean". */
  pooling?: "mean" | "cls" | undefined;
  /** Put before each question and each passage, for models that were trained so, such as E5's "query: ". */
  queryPrefix?: string | undefined;
  passagePrefix?: string | undefined;
}

/** An `Embedder` that runs on this machine. Default model: Xenova/all-MiniLM-L6-v2. */
export function localEmbedder(options: LocalEmbedderOptions = {}): Embedder {
  const model = new LocalModel("Xenova/all-MiniLM-L6-v2", options);
  const { pooling = "mean", queryPrefix = "", passagePrefix = "" } = options;
  if (pooling !== "mean" && pooling !== "cls")
    throw new PyStreamMCPError("invalid_argument", `Unknown pooling "${pooling}". Use mean, cls.`);
  const settings = [pooling === "cls" && pooling, passagePrefix && JSON.stringify(passagePrefix)];
  return {
    id: [model.id, ...settings, runtimeName()].filter(Boolean).join(" "),
    multilingual: model.multilingual,
    embed: (texts, { kind, signal }) =>
      model.run({ kind, pooling, prefix: kind === "query" ? queryPrefix : passagePrefix }, texts, signal),
  };
}

/** A quantized model's vectors differ between releases of the runtime, so those of two must not share a cache. */
function runtimeName(): string {
  const { version }: { version: string } = createRequire(import.meta.url)("onnxruntime-node/package.json");
  return `onnxruntime-${version}`;
}
