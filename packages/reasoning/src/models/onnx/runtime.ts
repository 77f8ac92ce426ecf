import { existsSync } from "node:fs";
import { isAbsolute, join, resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { LanguageModelV4CallOptions } from "@ai-sdk/provider";
import { messageOf, PyStreamMCPError } from "@pystreammcp/core/internal";
import envPaths from "env-paths";
import * as z from "zod";
import { importPeer } from "../import-peer.ts";
import type { ModelSettings } from "../settings.ts";
import { toChat } from "./chat.ts";

const DEFAULT_OUTPUT_TOKENS = 512;
const dtypes = z.enum(["fp32", "fp16", "q8", "int8", "uint8", "q4", "q4f16", "bnb4"]);

export type Generate = (
  options: LanguageModelV4CallOptions,
  onText: (text: string) => void,
) => Promise<{ inputTokens: number; outputTokens: number; isCut: boolean }>;

export async function loadRuntime({ name, dtype = "q8" }: ModelSettings): Promise<Generate> {
  // The runtime can report usage to its maker.
  process.env.ORT_DISABLE_TELEMETRY ??= "1";
  const library = await importPeer("@huggingface/transformers", "onnx", () => import("@huggingface/transformers"));
  // The library imports `onnxruntime-common` without declaring it, and may find the older one of `semantic`.
  if (new library.Tensor("float32", [0], [1]).location === undefined) {
    const message =
      "@huggingface/transformers found an old onnxruntime-common. Install onnxruntime-common@1.30 beside it.";
    throw new PyStreamMCPError("model_unavailable", message);
  }
  const { PYSTREAMMCP_MODELS, HF_ENDPOINT, HF_HUB_OFFLINE = "" } = process.env;
  if (HF_ENDPOINT) library.env.remoteHost = HF_ENDPOINT;
  const isFolder = isAbsolute(name) || name.startsWith(".");
  const options = {
    cache_dir: PYSTREAMMCP_MODELS || join(envPaths("pystreammcp", { suffix: "" }).cache, "models"),
    local_files_only: isFolder || /^(?:1|true|yes|on)$/i.test(HF_HUB_OFFLINE),
  };
  const load = async (place: string) => {
    if (isFolder && !existsSync(place)) throw new Error("there is no such folder");
    const weights = dtypes.safeParse(dtype).data;
    if (!weights) throw new Error(`dtype must be one of ${dtypes.options.join(", ")}`);
    const model = await library.AutoModelForCausalLM.from_pretrained(place, { ...options, dtype: weights });
    return { model, tokenizer: await library.AutoTokenizer.from_pretrained(place, options) };
  };
  const { model, tokenizer } = await load(isFolder ? resolve(name) : name).catch((cause: unknown) => {
    const advice = "It must be a chat model with ONNX weights of that dtype, on the hub or in a folder.";
    const message = `"${name}" cannot be loaded as ${dtype}: ${messageOf(cause).replace(/\.$/, "")}. ${advice}`;
    throw new PyStreamMCPError("model_unavailable", message, { cause });
  });
  const window = model.config.max_position_embeddings || tokenizer.model_max_length;

  // Inference holds the thread, so other requests, and a cancellation, get their turn between tokens.
  const forward = model.forward.bind(model);
  model.forward = (inputs) => setImmediate().then(() => forward(inputs));

  return async (call, onText) => {
    const { abortSignal, temperature = 0, topK, maxOutputTokens = DEFAULT_OUTPUT_TOKENS } = call;
    abortSignal?.throwIfAborted();
    const prompt = tokenizer.apply_chat_template(toChat(call), { tokenize: false, add_generation_prompt: true });
    const inputs = tokenizer(String(prompt), { add_special_tokens: false });
    const inputTokens = inputs.input_ids.size;
    if (inputTokens >= window) {
      throw new PyStreamMCPError("context_overflow", `"${name}" reads ${window} tokens, and was given ${inputTokens}.`);
    }
    const limit = Math.min(maxOutputTokens, window - inputTokens);
    const stopper = new library.InterruptableStoppingCriteria();
    let outputTokens = 0;
    const streamer = new library.TextStreamer(tokenizer, {
      skip_prompt: true,
      callback_function: onText,
      token_callback_function: (tokens) => {
        outputTokens += tokens.length;
        if (abortSignal?.aborted) stopper.interrupt();
      },
    });
    const sampling = temperature > 0 ? { do_sample: true, temperature, top_k: topK ?? 50 } : { do_sample: false };
    await model.generate({ ...inputs, ...sampling, max_new_tokens: limit, streamer, stopping_criteria: [stopper] });
    abortSignal?.throwIfAborted();
    return { inputTokens, outputTokens, isCut: outputTokens >= limit };
  };
}
