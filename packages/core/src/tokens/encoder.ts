export type Encoding = "o200k_base" | "cl100k_base";

/** A built-in encoding, loaded. To it, `<|endoftext|>` in a text is text, not a control token. */
export interface Encoder {
  count(text: string): number;
  /** The number of the token, if `text` is exactly one. */
  rank(text: string): number | undefined;
}

export type EncoderLoaders = Record<Encoding, () => Promise<Encoder>>;
