import { outlineText } from "../optimize/kinds/index.ts";
import type { Outline } from "../optimize/outline/unit.ts";
import { unescaped } from "../optimize/relevance.ts";
import { withoutColours } from "../optimize/text/characters.ts";
import { Recent } from "../recent.ts";
import { hashText } from "../store/originals.ts";
import { definitionsOfCode } from "../syntax/code-files.ts";
import type { Definition } from "../syntax/definition.ts";
import type { Budget } from "../tokens/budget.ts";
import { type CutDocument, cutOutline } from "./passages.ts";

/** In characters. Outlines take several times the room of their texts. */
const recent = new Recent<string, PreparedText>(2 * 1024 * 1024);

/** What is worked out from a text whatever the question. The same few documents answer many questions. */
export class PreparedText {
  readonly hash: string;
  readonly outline: Outline;
  /** Its passages' vectors, by model. */
  readonly vectors = new Map<string, Uint8Array>();
  readonly #settings: string;
  readonly #tokens = new Map<string, number>();
  #cut: CutDocument | undefined;

  /** `keep: false` is for a text that must not outlast the call. */
  static async of(
    text: string,
    name: string,
    largestTokens: number,
    keep: boolean,
    parsed?: Definition[],
  ): Promise<PreparedText> {
    const settings = `${largestTokens} ${parsed !== undefined} ${name}`;
    const known = recent.get(text);
    if (known && known.#settings === settings) return known;
    const prepared = new PreparedText(
      known?.hash ?? (await hashText(text)),
      outlineText(text, largestTokens, {
        filename: name,
        definitions: parsed ?? (await definitionsOfCode(text, name)),
      }),
      settings,
    );
    if (keep) recent.set(text, prepared, text.length + 1000);
    return prepared;
  }

  private constructor(hash: string, outline: Outline, settings: string) {
    this.hash = hash;
    this.outline = outline;
    this.#settings = settings;
  }

  get cut(): CutDocument {
    this.#cut ??= cutOutline(this.outline);
    return this.#cut;
  }

  headingsAt(offset: number): string[] {
    return this.cut.passages.findLast(({ start }) => start <= offset)?.headings ?? [];
  }

  /** A stretch as its words are read. */
  plainText(start: number, end: number): string {
    const { text, kind } = this.outline;
    const plain = withoutColours(text.slice(start, end));
    return kind.isEscaped ? unescaped(plain) : plain;
  }

  tokens({ count, encoding }: Budget): number {
    if (encoding === undefined) return count(this.outline.text);
    const tokens = this.#tokens.get(encoding) ?? count(this.outline.text);
    this.#tokens.set(encoding, tokens);
    return tokens;
  }
}
