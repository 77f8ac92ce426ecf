import { ENCODERS } from "#encoders";
import { PyStreamMCPError } from "../errors.ts";
import { processWide } from "../process-wide.ts";
import { countByWords } from "./by-words.ts";
import type { Encoder, Encoding } from "./encoder.ts";
import { countInBlocks } from "./long-runs.ts";

/** Counts tokens the way a model does. */
export interface Tokenizer {
  count(text: string): number;
}

export type { Encoding };

export interface TokenizerOptions {
  /** A built-in encoding or your own tokenizer. Default "o200k_base". */
  tokenizer?: Encoding | Tokenizer;
}

/** Loads each encoding once in a process, at its first use. */
export function loadEncoder(encoding: Encoding): Promise<Encoder> {
  const loaded = processWide("encoders", () => new Map<Encoding, Promise<Encoder>>());
  let encoder = loaded.get(encoding);
  if (!encoder) {
    encoder = ENCODERS[encoding]();
    loaded.set(encoding, encoder);
    encoder.catch(() => loaded.delete(encoding));
  }
  return encoder;
}

export async function loadTokenizer(choice: Encoding | Tokenizer = "o200k_base"): Promise<Tokenizer> {
  if (typeof choice !== "string") return checked(choice);
  if (!Object.hasOwn(ENCODERS, choice)) {
    const known = Object.keys(ENCODERS).join(", ");
    throw new PyStreamMCPError(
      "invalid_argument",
      `Unknown tokenizer "${choice}". Use ${known} or your own Tokenizer.`,
    );
  }
  const { count } = await loadEncoder(choice);
  return { count: (text) => countInBlocks(text, (block) => countByWords(block, count)) };
}

/** A count that is not a number would compare as "fits" and silently lift the budget. */
function checked(tokenizer: Tokenizer): Tokenizer {
  return {
    count(text) {
      const tokens = tokenizer.count(text);
      if (Number.isFinite(tokens) && tokens >= 0) return tokens;
      throw new PyStreamMCPError("invalid_argument", `tokenizer.count must return a number of tokens; got ${tokens}.`);
    },
  };
}

/** The exact number of tokens in `text`. */
export async function countTokens(text: string, options: TokenizerOptions = {}): Promise<number> {
  return (await loadTokenizer(options.tokenizer)).count(text);
}
