import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { run } from "../folders/download.ts";
import type { Fact } from "./fact.ts";

const tagSchema = z.object({
  name: z.string(),
  path: z.string(),
  line: z.number(),
  kind: z.string(),
});

const FUNCTIONS = ["function", "method", "singletonMethod"];
const NOT_CODE =
  /\/\/.*|\/\*[\s\S]*?\*\/|\br(#+)"[\s\S]*?"\1|\br"[^"]*"|@"(?:[^"]|"")*"|"(?:\\[\s\S]|[^"\\])*"|'(?:\\.|[^'\\])'/g;
const NOT_RUBY = /#.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|<<[-~]?'?([A-Z]+)'?\n[\s\S]*?\n\s*\1\b/g;

/** Functions by Universal Ctags. A call is a name before a bracket, outside comments, strings and ctags' own tags. */
export function ctagsFacts(folder: string, paths: string[]): Fact[] {
  const flags = ["--output-format=json", "--fields=+nK", "--kinds-C=+p", "--kinds-C++=+p", "--sort=no", "-f", "-"];
  const tags = run(folder, ["ctags", ...flags, ...paths])
    .trim()
    .split("\n")
    .map((line) => tagSchema.parse(JSON.parse(line)));
  // A constructor has its class's name, and a question about that name is about the class.
  const types = new Set(tags.filter(({ kind }) => kind === "class" || kind === "struct").map(({ name }) => name));
  return paths.flatMap((path) => {
    const isRuby = path.endsWith(".rb");
    const lines = readFileSync(join(folder, path), "utf8")
      .replace(isRuby ? NOT_RUBY : NOT_CODE, (found) => found.replace(/[^\n]/g, " "))
      .split("\n");
    const own = tags.filter((tag) => tag.path === path);
    const tagged = new Set(own.map(({ name, line }) => `${name}:${line}`));
    const functions = own.flatMap(({ name, line, kind }): Fact[] => {
      const to = !FUNCTIONS.includes(kind) ? undefined : isRuby ? endLine(lines, line) : closingLine(lines, line);
      return to === undefined || types.has(name) || name.startsWith("__anon")
        ? []
        : [{ kind: "function", name, path, from: line, to }];
    });
    const calls = lines.flatMap((text, at) =>
      Array.from(text.matchAll(/(?<!\b(?:fn|def|define)\s+|[\w~])\w+(?=\s*\()/g), ([name]) => name)
        .filter((name) => !tagged.has(`${name}:${at + 1}`))
        .map((name): Fact => ({ kind: "call", name, path, from: at + 1, to: at + 1 })),
    );
    return [...functions, ...calls];
  });
}

/** Where the braces after a signature close. Nothing for a declaration. */
function closingLine(lines: string[], first: number): number | undefined {
  let depth = 0;
  for (let line = first; line <= lines.length; line++) {
    for (const character of (lines[line - 1] ?? "").replace(/\[[^\]]*;[^\]]*\]/g, "")) {
      if (character === ";" && depth === 0) return undefined;
      if (character === "{") depth++;
      if (character === "}" && --depth === 0) return line;
    }
  }
  return undefined;
}

/** The `end` that is indented as a Ruby method's `def` is. ctags itself miscounts blocks. */
function endLine(lines: string[], first: number): number | undefined {
  const opening = lines[first - 1] ?? "";
  if (/\bend\s*$/.test(opening)) return first;
  const closing = `${/^\s*/.exec(opening)?.[0]}end`;
  const at = lines.findIndex((line, at) => at >= first && line.trimEnd() === closing);
  return at < 0 ? undefined : at + 1;
}
