import { definitionsByIndentation } from "./by-indentation.ts";
import type { Definition, SyntaxReader } from "./definition.ts";

const EXTENSIONS = new Set(
  (
    "ts mts cts tsx js mjs cjs jsx py pyi pyw pyx go rs java c h cc cpp cxx c++ hh hpp hxx h++ inl ipp tcc cu cuh " +
    "cs rb rake gemspec kt kts scala groovy gradle swift m mm php dart lua pl pm r jl ex exs erl hs ml fs clj zig " +
    "nim sol sh bash zsh ps1 vue svelte astro vb"
  ).split(" "),
);

/** In lower case, without its dot. */
export function extensionOf(filename: string): string {
  return /\.([\w+]+)$/.exec(filename.slice(-16))?.[1]?.toLowerCase() ?? "";
}

/** Whether a file's name says that it holds source code. A web address names a page, whatever made it. */
export function isCodeFile(filename: string | undefined): filename is string {
  return filename !== undefined && EXTENSIONS.has(extensionOf(filename)) && !/^https?:/.test(filename);
}

/** In characters. A longer text is data, whatever its name. */
const LONGEST_CODE = 4 * 1024 * 1024;

/** Nothing for a text that is not a file of code. */
export async function definitionsOfCode(
  text: string,
  filename: string | undefined,
  syntax?: SyntaxReader,
): Promise<Definition[] | undefined> {
  if (!isCodeFile(filename) || text.length > LONGEST_CODE) return undefined;
  return (await syntax?.definitions(text, filename)) ?? definitionsByIndentation(text);
}
