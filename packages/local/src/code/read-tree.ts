import type { Definition } from "@pystreammcp/core";
import { type FileSyntax, NumberedText, qualifiedName } from "@pystreammcp/core/internal/code";
import type { Language } from "./languages.ts";
import { type Naming, namingsOf } from "./naming.ts";
import type { SyntaxNode } from "./parser.ts";

export interface TreeSyntax extends Required<FileSyntax> {
  /** Whether some of the text did not parse, and the definitions in which that happened. */
  hasErrors: boolean;
  damaged: Set<Definition>;
}

const COMMENTS = ["comment", "line_comment", "block_comment"];
const STRINGS = [
  "string_fragment",
  "string_content",
  "multiline_string_fragment",
  "string_literal_content",
  "interpreted_string_literal_content",
  "raw_string_literal_content",
  "raw_string_content",
  "verbatim_string_literal",
  "heredoc_content",
  "jsx_text",
];
/** These belong to the definition below them. */
const DECORATORS = ["decorator", "attribute_item", "annotation", "marker_annotation", "attribute_list"];
const DEEPEST_INDENT = 200;
const MOST_SIGNATURE_LINES = 40;

interface Scope {
  end: number;
  owner: string;
  isLocal: boolean;
  definition?: Definition | undefined;
}

/** The definitions, comments, strings and imports of one tree. */
export function readTree(root: SyntaxNode, text: string, { nodes, imports, grammar }: Language): TreeSyntax {
  const file = new NumberedText(text);
  const syntax: TreeSyntax = { definitions: [], inert: [], imports: [], hasErrors: root.hasError, damaged: new Set() };
  const all = (types: string[]) => root.descendantsOfType(types).filter((node) => node !== null);
  // In C a macro's or a comment's node takes in the line break after it.
  const lastLine = (node: SyntaxNode) => file.lineAt(Math.max(node.startIndex, node.endIndex - 1));

  /** For each line that is only a comment or a decorator, the line on which that starts. */
  const leads = new Map<number, number>();
  const decorated = new Set<number>();
  const candidates: SyntaxNode[] = [];
  for (const node of all([...COMMENTS, ...STRINGS, ...DECORATORS, ...imports, ...Object.keys(nodes)])) {
    const { type, startIndex: start } = node;
    if (Object.hasOwn(nodes, type)) {
      if (node.isNamed) candidates.push(node);
      continue;
    }
    const end = node.endIndex;
    const spans = imports.includes(type) ? syntax.imports : DECORATORS.includes(type) ? [] : syntax.inert;
    if (start >= (spans.at(-1)?.[1] ?? 0)) spans.push([start, end]);
    if (!COMMENTS.includes(type) && !DECORATORS.includes(type)) continue;
    const [first, last] = [file.lineAt(start), lastLine(node)];
    if (DECORATORS.includes(type)) decorated.add(first);
    if (start - file.startOf(first) > DEEPEST_INDENT) continue;
    const around = text.slice(file.startOf(first), start) + text.slice(end, file.endOf(last));
    if (/^\s*(?:(?:#|\/\/).*)?$/.test(around) && !text.startsWith("//!", start) && !text.startsWith("#!", start))
      for (let line = first; line <= last; line++) leads.set(line, first);
  }

  const place = (node: SyntaxNode, { name, body, kind, isDeclaration }: Naming) => {
    const outer = grammar === "cpp" && node.parent?.type === "template_declaration" ? node.parent : node;
    const nameLine = file.lineAt(name.startIndex);
    let from = file.lineAt(outer.startIndex);
    let signatureFrom = from;
    while (signatureFrom < nameLine && leads.has(signatureFrom)) signatureFrom++;
    let codeFrom = from;
    for (let above = leads.get(from - 1); above !== undefined; above = leads.get(from - 1)) {
      from = above;
      if (decorated.has(above)) codeFrom = above;
    }
    const to = lastLine(node);
    let before = body?.previousSibling;
    while (before && COMMENTS.includes(before.type)) before = before.previousSibling;
    const parameters = node.childForFieldName("parameters");
    const end = before
      ? lastLine(before)
      : kind === "function" && isDeclaration
        ? to
        : parameters
          ? lastLine(parameters)
          : 0;
    const signatureTo = Math.max(nameLine, Math.min(end, signatureFrom + MOST_SIGNATURE_LINES));
    return { from, to, codeFrom, signatureFrom, signatureTo, nameAt: name.startIndex };
  };

  const scopes: Scope[] = [];
  for (const node of candidates) {
    const nodeKind = nodes[node.type] ?? "scope";
    while ((scopes.at(-1)?.end ?? Number.POSITIVE_INFINITY) <= node.startIndex) scopes.pop();
    const { owner = "", isLocal = false, definition: above } = scopes.at(-1) ?? {};
    // C has no local functions, and `Lock guard(mutex);` only looks like a prototype.
    if (isLocal && grammar === "cpp" && node.type === "declaration") continue;
    let definition: Definition | undefined;
    for (const naming of nodeKind === "scope" ? [] : namingsOf(node, nodeKind, grammar)) {
      const { kind, isDeclaration = false } = naming;
      const name = naming.name.text;
      const isValue = kind === "variable" || kind === "field";
      // `exports.run = function run() {}` defines one thing.
      const isRepeat = node.type === "function_expression" && above?.name === name;
      if (name === "" || isRepeat || (isValue && isLocal)) continue;
      definition = {
        name,
        kind: kind === "variable" && above?.kind === "type" && grammar !== "ruby" ? "field" : kind,
        owner: [owner, naming.owner].filter(Boolean).join("."),
        ...place(node, naming),
        isDeclaration,
      };
      syntax.definitions.push(definition);
      if (syntax.hasErrors && node.hasError) syntax.damaged.add(definition);
    }
    const isFunction = nodeKind === "scope" || (definition?.kind ?? nodeKind) === "function";
    // Neither `a = b = c` nor a `typedef` is the owner of what it wraps.
    const wraps = node.type === "type_definition" || node.childForFieldName("right")?.type === "assignment_expression";
    if (!definition && !isFunction) continue;
    scopes.push({
      end: node.endIndex,
      owner: definition && !wraps ? qualifiedName(definition) : owner,
      isLocal:
        definition?.kind === "type"
          ? false
          : isLocal || (isFunction && (definition !== undefined || nodeKind !== "function" || grammar !== "cpp")),
      definition: definition ?? above,
    });
  }
  return syntax;
}
