import { createHash } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { isAbsolute, join, resolve } from "node:path";
import envPaths from "env-paths";
import { type DownloadProgress, download } from "./hub.ts";

const HUB_NAME = /^\w[\w.-]*(?:\/\w[\w.-]*)?$/;
const SETTINGS = ["config.json", "tokenizer.json", "tokenizer_config.json"];
// The first that a model has is used.
const WEIGHTS = ["onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx"];
// Builds that are known to rank like the full model. Despite its name this one suits any processor, whereas the
// signed 8-bit builds beside it overflow on x86 without VNNI.
const FASTER_WEIGHTS = new Map([["cross-encoder/ms-marco-MiniLM-L6-v2", ["onnx/model_quint8_avx2.onnx"]]]);

/** Where a model's files are, or will be. */
export interface ModelPlace {
  model: string;
  folder: string;
  fromHub: boolean;
}

export function placeOf(model: string, cacheDirectory = defaultCacheDirectory()): ModelPlace {
  const fromHub = !isAbsolute(model) && HUB_NAME.test(model) && !existsSync(join(model, "config.json"));
  return { model, folder: fromHub ? resolve(cacheDirectory, model) : resolve(model), fromHub };
}

function defaultCacheDirectory(): string {
  const { PYSTREAMMCP_MODELS } = process.env;
  return PYSTREAMMCP_MODELS || join(envPaths("pystreammcp", { suffix: "" }).cache, "models");
}

/** Changes when a folder's files are replaced, so that the vectors of the old model are not taken for the new one's. */
export function fingerprintOf({ folder }: ModelPlace): string {
  const files = [...SETTINGS, ...WEIGHTS].map((file) => {
    const stats = existsSync(join(folder, file)) ? statSync(join(folder, file)) : undefined;
    return [stats?.size, stats?.mtimeMs];
  });
  return createHash("sha256")
    .update(JSON.stringify([folder, files]))
    .digest("hex")
    .slice(0, 16);
}

/** Fetches what the model's folder lacks, and returns the path of the ONNX file within it. */
export async function prepareFiles(
  place: ModelPlace,
  onProgress?: (progress: DownloadProgress) => void,
): Promise<string> {
  const { model, folder, fromHub } = place;
  if (!fromHub && !existsSync(folder)) throw new Error("there is no such folder");
  const isThere = (file: string) => existsSync(join(folder, file));
  const fetched = async (file: string) => fromHub && (await download(model, file, folder, onProgress));
  for (const file of SETTINGS) {
    if (!isThere(file) && !(await fetched(file))) throw new Error(`${fromHub ? "the hub" : "it"} has no ${file}`);
  }
  const candidates = [...(FASTER_WEIGHTS.get(model) ?? []), ...WEIGHTS];
  let weights = candidates.find(isThere);
  for (const file of candidates) if (!weights && (await fetched(file))) weights = file;
  if (!weights) throw new Error("it has no onnx/model.onnx, so take its ONNX build");
  return weights;
}
