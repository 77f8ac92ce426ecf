import { createRequire } from "node:module";
import type * as TreeSitter from "@vscode/tree-sitter-wasm";

export type SyntaxNode = TreeSitter.Node;

const require = createRequire(import.meta.url);
const parsers = new Map<string, Promise<TreeSitter.Parser>>();
let runtime: Promise<typeof TreeSitter> | undefined;

/** The parser reports about every hundred steps. Work is bounded in steps, so that no result depends on a clock. */
const CHARACTERS_PER_REPORT = 10;
const FEWEST_REPORTS = 1000;

async function loadRuntime(): Promise<typeof TreeSitter> {
  const library: typeof TreeSitter = require("@vscode/tree-sitter-wasm");
  await library.Parser.init();
  return library;
}

async function loadParser(grammar: string): Promise<TreeSitter.Parser> {
  runtime ??= loadRuntime();
  const { Parser, Language } = await runtime;
  const language = await Language.load(require.resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`));
  return new Parser().setLanguage(language);
}

/** Parses a text, and frees its tree after `read`. Nothing comes back if the parser gives up. */
export async function withTree<Result>(
  grammar: string,
  text: string,
  read: (root: SyntaxNode) => Result,
): Promise<Result | undefined> {
  const loading = parsers.get(grammar) ?? loadParser(grammar);
  parsers.set(grammar, loading);
  const parser = await loading;
  let reportsLeft = FEWEST_REPORTS + text.length / CHARACTERS_PER_REPORT;
  parser.reset();
  const tree = parser.parse(text, null, { progressCallback: () => --reportsLeft < 0 });
  try {
    return tree ? read(tree.rootNode) : undefined;
  } finally {
    tree?.delete();
  }
}
