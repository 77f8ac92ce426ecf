import { tableEncoder } from "./bpe/table-encoder.ts";
import type { EncoderLoaders } from "./encoder.ts";

export const ENCODERS: EncoderLoaders = {
  o200k_base: async () => tableEncoder("o200k_base", (await import("#vocabulary/o200k_base")).default),
  cl100k_base: async () => tableEncoder("cl100k_base", (await import("#vocabulary/cl100k_base")).default),
};
