import { PyStreamMCPError } from "../errors.ts";
import type { EncoderLoaders } from "./encoder.ts";

const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };

/**
 * Takes the place of `encoders.ts` in edge bundles, whose size is limited. They carry one encoding, as gpt-tokenizer's
 * list of words, which compresses far better than a table.
 */
export const ENCODERS: EncoderLoaders = {
  async o200k_base() {
    const { countTokens, encode } = await import("gpt-tokenizer/encoding/o200k_base");
    return {
      count: (text) => countTokens(text, AS_PLAIN_TEXT),
      rank(text) {
        const tokens = encode(text, AS_PLAIN_TEXT);
        return tokens.length === 1 ? tokens[0] : undefined;
      },
    };
  },
  async cl100k_base() {
    throw new PyStreamMCPError(
      "invalid_argument",
      'Edge bundles carry only o200k_base. Import "gpt-tokenizer/encoding/cl100k_base" yourself, and pass { count } as the tokenizer.',
    );
  },
};
