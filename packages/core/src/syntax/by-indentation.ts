import { type Definition, qualifiedName } from "./definition.ts";
import { NumberedText } from "./numbered-text.ts";

const MODIFIERS = String.raw`^\s*(?:(?:export|default|pub(?:\([\w ]+\))?|public|private|protected|internal|static|final|abstract|async|open|override|sealed|data|case|local|inline|suspend|unsafe|partial|const|typedef)\s+)*`;
const NAME = String.raw`(?<name>[\p{L}_$][\p{L}\p{N}_$]*[?!]?)`;
const OWNER = String.raw`(?:(?<owner>\w+)(?:\.|::?))?`;
const HEADERS: [Definition["kind"], RegExp][] = [
  [
    "function",
    new RegExp(
      String.raw`${MODIFIERS}(?:def|defp|defmacro|fn|func|fun|function|sub|proc)[\s*]+(?:\([^()]*\)\s*|<[^<>]*>\s*)?${OWNER}${NAME}(?=\s*(?:[(<[{:=;]|do\b|$))`,
      "du",
    ),
  ],
  [
    "type",
    new RegExp(
      String.raw`${MODIFIERS}(?:(?:enum\s+)?class|struct|interface|trait|enum|object|protocol|record|module|defmodule|type|contract)\s+(?:[A-Z_]{4,}\s+(?!final\b)(?=[A-Z]))?${NAME}(?=\s*(?:[(<[{:=]|(?:extends|implements|struct|interface|final|do)\b|$))`,
      "du",
    ),
  ],
  [
    "function",
    new RegExp(
      String.raw`${MODIFIERS}(?:(?:const|let|var)\s+)?(?:[\w.]+\.)?${NAME}\s*(?:[:=]|<-)\s*(?:async\s+)?(?:function\b|(?:\([^()]*\)|\w+)\s*=>)`,
      "du",
    ),
  ],
];
/** As in C, Java or a shell. It is a definition only if a brace opens after its parameters. */
const BRACED = new RegExp(
  String.raw`^\s*(?:\w+\([\w\s*]*\)\s+)?(?:[\w:<>,[\]?]+[\s*&]+){0,8}${OWNER}${NAME}\s*\((?![^)]*(?:["']|=>|\bfunction\b))`,
  "du",
);
const STATEMENT =
  /^\s*(?:[:,]|->)|^\s*(?:if|else|elif|for|foreach|while|switch|catch|return|do|try|with|using|lock|new|throw|await|match|when|case|go|defer|synchronized)\b/;
const LEAD = /^\s*(?:\/\/|\/\*|\*(?:\s|\/|$)|#(?:\s|\[|$)|--|@\w)/;
const DECORATOR = /^\s*(?:@\w|#\[)/;
/** These stand at the margin in the middle of a body. */
const OUTDENTED = /^\s*(?:#|\/\/|\w+:\s*$|(?:rescue|ensure|else|where)\b)/;
const CLOSER = /^\s*(?:\}|end\b|[)\]]+[;,]?\s*$)/;
const LONGEST_HEADER = 300;
const MOST_SIGNATURE_LINES = 24;
const DEEPEST = 32;

/** The definitions of code in any language, as nearly as keywords and indentation tell. */
export function definitionsByIndentation(text: string): Definition[] {
  const file = new NumberedText(text);
  const definitions: Definition[] = [];
  const open: Definition[] = [];
  for (let line = 1; line <= file.count; line++) {
    while ((open.at(-1)?.to ?? line) < line) open.pop();
    const above = open.at(-1);
    const header = open.length < DEEPEST ? headerAt(file, line, above?.kind === "function") : undefined;
    if (!header) continue;
    const { kind, name, owner, column, signatureTo } = header;
    let codeFrom = line;
    while (codeFrom > 1 && DECORATOR.test(file.lines(codeFrom - 1))) codeFrom--;
    let from = codeFrom;
    while (from > 1 && LEAD.test(file.lines(from - 1))) from--;
    const definition: Definition = {
      name,
      kind,
      owner: [above && qualifiedName(above), owner !== "self" && owner].filter(Boolean).join("."),
      from,
      codeFrom,
      to: lastLine(file, line, signatureTo),
      signatureFrom: line,
      signatureTo,
      nameAt: file.startOf(line) + column,
      isDeclaration: false,
    };
    definitions.push(definition);
    open.push(definition);
    line = signatureTo;
  }
  return definitions;
}

function headerAt(file: NumberedText, line: number, inFunction: boolean) {
  const text = file.lines(line);
  if (text.length > LONGEST_HEADER) return undefined;
  const described = (kind: Definition["kind"], { groups, indices }: RegExpExecArray) => ({
    kind,
    name: groups?.name ?? "",
    owner: groups?.owner,
    column: indices?.groups?.name?.[0] ?? 0,
    signatureTo: signatureEnd(file, line),
  });
  for (const [kind, pattern] of HEADERS) {
    const match = pattern.exec(text);
    if (match) return described(kind, match);
  }
  const match = inFunction || STATEMENT.test(text) || !text.includes("(") ? null : BRACED.exec(text);
  if (!match) return undefined;
  const header = described("function", match);
  const opens = /\)[^;=(){}]*\{/.test(file.lines(line, header.signatureTo));
  return opens || /^\s*\{/.test(file.lines(header.signatureTo + 1)) ? header : undefined;
}

/** The line on which the parameters' brackets close. */
function signatureEnd(file: NumberedText, first: number): number {
  let depth = 0;
  for (let line = first; line < first + MOST_SIGNATURE_LINES; line++) {
    for (const character of file.lines(line).slice(0, LONGEST_HEADER))
      depth += character === "(" ? 1 : character === ")" ? -1 : 0;
    if (depth <= 0) return line;
  }
  return first;
}

function lastLine(file: NumberedText, first: number, signatureTo: number): number {
  const indent = file.lines(first).search(/\S/);
  // The body is on the line of the signature.
  if (/\{.*\};?\s*$/.test(file.lines(signatureTo).slice(0, LONGEST_HEADER))) return signatureTo;
  let last = signatureTo;
  let inString = false;
  for (let line = signatureTo + 1; line <= file.count; line++) {
    const text = file.lines(line);
    const depth = text.search(/\S/);
    if (depth < 0) continue;
    const opensBody = line === last + 1 && depth === indent && text[depth] === "{";
    if (opensBody && /\}\s*$/.test(text)) return line;
    if (depth > indent || inString || opensBody) last = line;
    else if (depth === indent && CLOSER.test(text)) return line;
    else if (!OUTDENTED.test(text)) break;
    if (text.split('"""').length % 2 === 0) inString = !inString;
  }
  return last;
}
