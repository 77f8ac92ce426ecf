import type { SyntaxReader } from "@pystreammcp/core";

/**
 * Finds definitions with tree-sitter, for the `syntax` option of `optimize` and `Agent`. A grammar loads when the
 * first file of its language is met. `fileSource` uses it unasked.
 */
export const syntaxTrees: SyntaxReader = {
  async definitions(text, filename) {
    const { syntaxOf } = await import("./file-syntax.ts");
    return structuredClone((await syntaxOf(text, filename))?.definitions);
  },
};
