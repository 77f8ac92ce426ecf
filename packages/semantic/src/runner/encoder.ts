import { readFile } from "node:fs/promises";
import { join } from "node:path";
import * as tokenizers from "@huggingface/tokenizers";

export const INPUT_NAMES = ["input_ids", "attention_mask", "token_type_ids"] as const;
type Encode = (text: string, pair?: string) => Record<(typeof INPUT_NAMES)[number], number[]>;

// The package's own declarations do not resolve under Node's module rules, which leaves it untyped.
interface Tokenizer {
  tokenize(text: string): string[];
  encode(
    text: string,
    options: { text_pair: string | undefined; return_token_type_ids: true },
  ): { ids: number[]; token_type_ids?: number[] };
}

const MOST_TOKENS = 512;
const LONG_TEXT = 8192;

/** Turns a text, or a pair of them, into the inputs of the model in `folder`. What does not fit is cut from the end. */
export async function loadEncoder(folder: string): Promise<Encode> {
  const config = await readSettings(folder, "config.json");
  const settings = await readSettings(folder, "tokenizer_config.json");
  const tokenizer: Tokenizer = new tokenizers.Tokenizer(await readSettings(folder, "tokenizer.json"), settings);
  const { model_max_length: longest } = settings;
  const limit = typeof longest === "number" ? Math.min(longest, MOST_TOKENS) : MOST_TOKENS;
  // RoBERTa's tokenizer marks the second text of a pair, but its model knows only one type.
  const hasTypes = config.type_vocab_size !== 1;

  /** Enough of a text to fill the model. Tokenizing all of a huge one would hold up every other job. */
  const headOf = (text: string) => {
    let length = LONG_TEXT;
    while (length < text.length && tokenizer.tokenize(text.slice(0, length)).length < 2 * limit) length *= 2;
    return text.slice(0, length);
  };

  return (text, pair) => {
    const encoded = tokenizer.encode(headOf(text), { text_pair: pair && headOf(pair), return_token_type_ids: true });
    const ids = encoded.ids.slice(0, limit);
    const types = hasTypes ? encoded.token_type_ids : undefined;
    return {
      input_ids: ids,
      attention_mask: ids.map(() => 1),
      token_type_ids: ids.map((_, at) => types?.[at] ?? 0),
    };
  };
}

async function readSettings(folder: string, file: string): Promise<Record<string, unknown>> {
  const text = await readFile(join(folder, file), "utf8");
  try {
    const value: unknown = JSON.parse(text);
    if (typeof value === "object" && value !== null) return { ...value };
  } catch {
    // The parser's message does not name the file.
  }
  throw new Error(`${file} is not a JSON object`);
}
