import { join } from "node:path";
import type { InferenceSession } from "onnxruntime-common";
import { INPUT_NAMES, loadEncoder } from "./encoder.ts";
import type { ModelFiles } from "./protocol.ts";

export type Model = (text: string, pair?: string) => Promise<InferenceSession.ReturnType>;

const TOO_NEW = /Unsupported model IR version|Opset \d+ is under development/;

const opened = new Map<string, { fingerprint: string; model: Model }>();

/** Loads a model once, however many embedders or rerankers use it. */
export async function openModel(files: ModelFiles): Promise<Model> {
  const { folder, weights, threads, fingerprint } = files;
  const key = JSON.stringify([folder, weights, threads]);
  const known = opened.get(key);
  if (known?.fingerprint === fingerprint) return known.model;
  const model = await load(files);
  opened.set(key, { fingerprint, model });
  return model;
}

async function load({ folder, weights, threads }: ModelFiles): Promise<Model> {
  const encode = await loadEncoder(folder);
  // Imported here, so that a platform that it does not support gets an error and not a dead process.
  const { default: runtime } = await import("onnxruntime-node");
  const session = await runtime.InferenceSession.create(join(folder, weights), {
    ...(threads && { intraOpNumThreads: threads }),
  }).catch((error: unknown) => {
    if (!TOO_NEW.test(String(error))) throw error;
    throw new Error(
      `${weights} is in a newer ONNX format than the runtime reads. Export it with opset 19 and IR version 9 at most, ` +
        'or choose a later onnxruntime-node under "overrides" in your package.json',
    );
  });
  const wanted = INPUT_NAMES.filter((name) => session.inputNames.includes(name));
  const unknown = session.inputNames.filter((name) => !wanted.some((known) => known === name));
  if (unknown.length > 0) throw new Error(`it is not a text encoder, since it needs the input ${unknown.join(", ")}`);
  return (text, pair) => {
    const inputs = encode(text, pair);
    const tensorOf = (row: number[]) => new runtime.Tensor("int64", BigInt64Array.from(row, BigInt), [1, row.length]);
    return session.run(Object.fromEntries(wanted.map((name) => [name, tensorOf(inputs[name])])));
  };
}
