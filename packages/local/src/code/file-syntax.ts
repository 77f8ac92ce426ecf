import { extensionOf, type FileSyntax } from "@pystreammcp/core/internal/code";
import { Recent } from "@pystreammcp/core/internal/retrieval";
import { LANGUAGES, type Language } from "./languages.ts";
import { withTree } from "./parser.ts";
import { readTree } from "./read-tree.ts";
import { repaired } from "./repair.ts";

/** In characters. A parse does not pause, and a longer file is most likely generated. */
const LONGEST_PARSED = 1024 * 1024;
const SAMPLE_LENGTH = 50_000;
const MOST_GUESSES = 3;

const recent = new Recent<string, { language: Language; syntax: FileSyntax; hasErrors: boolean }>(8 * 1024 * 1024);

/** What a syntax tree says of a file. Nothing for an unknown language, or a text that is too long to parse. */
export async function syntaxOf(text: string, filename: string | undefined): Promise<FileSyntax | undefined> {
  if (text.length > LONGEST_PARSED) return undefined;
  const extension = extensionOf(filename ?? "");
  const languages = extension ? LANGUAGES.filter(({ extensions }) => extensions.includes(extension)) : guesses(text);
  let likeliest: FileSyntax | undefined;
  for (const language of languages) {
    const parsed = await parse(text, language);
    if (parsed && !parsed.hasErrors) return parsed.syntax;
    likeliest ??= parsed?.syntax;
  }
  return likeliest;
}

async function parse(text: string, language: Language) {
  const known = recent.get(text);
  if (known?.language === language) return known;
  // A grammar that cannot load, as in a bundle that left its file out, leaves the text to indentation.
  const tree = await withTree(language.grammar, text, (root) => readTree(root, text, language)).catch(() => undefined);
  if (!tree) return undefined;
  const { hasErrors, inert, imports } = tree;
  const definitions = hasErrors ? repaired(text, tree, language.grammar === "cpp") : tree.definitions;
  const parsed = { language, hasErrors, syntax: { definitions, inert, imports } };
  recent.set(text, parsed, text.length + 1000);
  return parsed;
}

function guesses(text: string): Language[] {
  const sample = text
    .slice(0, SAMPLE_LENGTH)
    .split("\n")
    .filter((line) => line.length < 300)
    .join("\n");
  return LANGUAGES.map((language) => ({ language, signs: sample.match(language.signs)?.length ?? 0 }))
    .filter(({ signs }) => signs > 0)
    .sort((a, b) => b.signs - a.signs)
    .slice(0, MOST_GUESSES)
    .map(({ language }) => language);
}
