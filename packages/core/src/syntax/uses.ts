import { extensionOf, isCodeFile } from "./code-files.ts";
import type { Definition } from "./definition.ts";

/** A place where a name stands. A `mention` is in a comment, a string, or a file that is not code. */
export interface Use {
  at: number;
  role: "call" | "reference" | "import" | "definition" | "mention";
}

/** What a parser knows of a file. Spans are `[start, end)`, in order, and do not overlap. */
export interface FileSyntax {
  definitions: Definition[];
  /** Comments, and the literal parts of strings. Absent without a syntax tree. */
  inert?: [number, number][];
  imports?: [number, number][];
}

const NAME_CHARACTER = /[\p{L}\p{N}_]/u;
const CALLED = /^(?:!|\?\.|\.(?:call|apply)|(?:::)?<[^;()]*>|\[[\w\s.,*[\]]+\])?\s*\(|^![[{]|^`/;
const CONSTRUCTED = /(?:\bnew\s+|(?:^|[\s(>{])<|^\s*@)(?:\w+(?:\.|::))*$/;
const COMMENT_LINE = /^\s*(?:\/\/|\/\*|\*\s|#\s|--\s)/;
const IMPORT_LINE = /^\s*(?:import|from\s+\S+\s+import|use|using)\s[^(]*$/;
const RENAMED = /^\s+as\s+([\p{L}_$][\p{L}\p{N}_$]*)/u;
const RENAMED_BY_REQUIRE = /^\s*:\s*([\w$]+)[^;(){}]*\}\s*=\s*(?:require|await import)\(/;
/** Where a call needs no brackets. */
const BARE_CALLS = new Set(["rb", "rake", "gemspec", "sh", "bash", "zsh", "ps1", "hs", "ml", "fs", "clj"]);
const NEARBY = 200;

/** The offsets at which `name` stands as a whole word. */
export function offsetsOfName(text: string, name: string): number[] {
  const offsets: number[] = [];
  for (let at = name ? text.indexOf(name) : -1; at >= 0; at = text.indexOf(name, at + name.length)) {
    if (!NAME_CHARACTER.test(text.charAt(at - 1)) && !NAME_CHARACTER.test(text.charAt(at + name.length)))
      offsets.push(at);
  }
  return offsets;
}

/**
 * Every place where a file has a name, or another that it imports it as. The text finds them and the tree only sorts
 * them, so a macro or a syntax error can hide none.
 */
export function usesOf(text: string, filename: string, name: string, syntax: FileSyntax): Use[] {
  if (!isCodeFile(filename)) return offsetsOfName(text, name).map((at) => ({ at, role: "mention" }));
  const defined = new Set(syntax.definitions.map(({ nameAt }) => nameAt));
  const callsBare = BARE_CALLS.has(extensionOf(filename));
  const aliases = new Map<string, number>();

  const roleAt = (at: number, word: string): Use["role"] => {
    const near = text.slice(Math.max(0, at - NEARBY), at);
    const before = near.slice(near.lastIndexOf("\n") + 1);
    const after = text.slice(at + word.length, at + word.length + NEARBY);
    if (defined.has(/[#~]$/.test(before) ? at - 1 : at)) return "definition";
    if (syntax.inert ? covers(syntax.inert, at) : COMMENT_LINE.test(before)) return "mention";
    const isImport = syntax.imports ? covers(syntax.imports, at) : IMPORT_LINE.test(before);
    const renamed = (isImport ? RENAMED : RENAMED_BY_REQUIRE).exec(after);
    if (renamed?.[1] && renamed[1] !== word) {
      if (word === name) aliases.set(renamed[1], at + word.length + renamed[0].lastIndexOf(renamed[1]));
      // The line that gives it another name explains the calls by that name.
      return "reference";
    }
    if (isImport) return "import";
    return callsBare || CALLED.test(after) || CONSTRUCTED.test(before) ? "call" : "reference";
  };
  const find = (word: string) => offsetsOfName(text, word).map((at): Use => ({ at, role: roleAt(at, word) }));

  const direct = find(name);
  const indirect = [...aliases].flatMap(([alias, namedAt]) =>
    alias === "default" || alias === "_"
      ? []
      : find(alias).filter(({ at, role }) => at > namedAt && (role === "call" || role === "reference")),
  );
  return [...direct, ...indirect].sort((a, b) => a.at - b.at);
}

export function covers(spans: readonly [number, number][], offset: number): boolean {
  let low = 0;
  for (let high = spans.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if ((spans[middle]?.[0] ?? 0) <= offset) low = middle + 1;
    else high = middle;
  }
  return offset < (spans[low - 1]?.[1] ?? 0);
}
