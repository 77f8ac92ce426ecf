import { createHash } from "node:crypto";
import type { Embedder } from "@pystreammcp/core";
import type { Document } from "./documents.ts";

const SECTIONS_A_FILE = 10;

/** Markdown files of `paragraphs`. Where a paragraph is used again it has another number, so no two are alike. */
export function numberedNotes(paragraphs: string[], count: number): Document[] {
  return Array.from({ length: count }, (_, file) => {
    const sections = Array.from({ length: SECTIONS_A_FILE }, (_, at) => {
      const entry = file * SECTIONS_A_FILE + at;
      return `## Part ${at + 1}\n\nEntry ${entry}. ${paragraphs[entry % paragraphs.length]}`;
    });
    return { id: `${file % 100}/${file}.md`, text: `# Note ${file}\n\n${sections.join("\n\n")}\n` };
  });
}

/** Gives passages unit vectors made from a hash of their text, and leaves questions to the real model. */
export async function standInEmbedder(real: Embedder): Promise<Embedder> {
  const [{ length } = []] = await real.embed(["length"], { kind: "passage" });
  const vectorOf = (text: string) => {
    const bytes = createHash("shake128", { outputLength: length }).update(text).digest();
    const vector = Float32Array.from(bytes, (byte) => byte - 127.5);
    const norm = Math.hypot(...vector);
    return vector.map((value) => value / norm);
  };
  return {
    ...real,
    id: `stand-in for ${real.id}`,
    embed: async (texts, options) => (options.kind === "query" ? real.embed(texts, options) : texts.map(vectorOf)),
  };
}

/** `take` returns the passages that were embedded since it was last called. */
export function recordingEmbedder(inner: Embedder): { embedder: Embedder; take(): string[] } {
  const passages: string[] = [];
  return {
    embedder: {
      ...inner,
      embed(texts, options) {
        if (options.kind === "passage") for (const text of texts) passages.push(text);
        return inner.embed(texts, options);
      },
    },
    take: () => passages.splice(0),
  };
}
