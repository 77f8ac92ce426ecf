import { posix } from "node:path";
import { parseSync, Visitor } from "rolldown/utils";

/** An import of values. Both paths are relative to a package's `src`, with forward slashes. */
export interface Import {
  file: string;
  target: string;
}

/** Siblings, which are folders or files, that all reach each other. */
export interface Cycle {
  members: string[];
  /** For each member that imports another, the imports by which it does. */
  links: { from: string; to: string; imports: Import[] }[];
}

type Graph = Map<string, Map<string, Import[]>>;

/**
 * The relative imports that stay in the compiled file. With `verbatimModuleSyntax`, `import { type A }` is one of
 * them, as it still loads the module; only `import type` and `export type` are erased.
 */
export function valueImports(file: string, source: string): Import[] {
  const { program, errors } = parseSync(file, source);
  if (errors[0]) throw new Error(`${file} cannot be parsed: ${errors[0].message}`);
  const specifiers: unknown[] = [];
  new Visitor({
    ImportDeclaration: (node) => void (node.importKind === "type" || specifiers.push(node.source.value)),
    ExportNamedDeclaration: (node) => void (node.exportKind === "type" || specifiers.push(node.source?.value)),
    ExportAllDeclaration: (node) => void (node.exportKind === "type" || specifiers.push(node.source.value)),
    ImportExpression({ source }) {
      if (source.type === "Literal") specifiers.push(source.value);
      if (source.type === "TemplateLiteral") specifiers.push(source.quasis.map(({ value }) => value.raw).join("*"));
    },
  }).visit(program);
  return specifiers
    .filter((specifier) => typeof specifier === "string")
    .filter((specifier) => specifier.startsWith("."))
    .map((specifier) => ({ file, target: posix.join(posix.dirname(file), specifier) }));
}

/** The cycles among sibling folders, at every depth. A file directly in `src` counts as a folder of its own. */
export function folderCycles(imports: Import[]): Cycle[] {
  const graph = siblingGraph(imports);
  const reach = new Map([...graph.keys()].map((node) => [node, reachableFrom(node, graph)]));
  const cycles = new Map<string, Cycle>();
  for (const [node, reached] of reach) {
    const members = [...reached].filter((other) => reach.get(other)?.has(node)).sort();
    if (!members.some((member) => isFolder(member) || !member.includes("/"))) continue;
    const links = members.flatMap((from) =>
      [...(graph.get(from) ?? [])]
        .filter(([to]) => members.includes(to))
        .map(([to, by]) => ({ from, to, imports: by })),
    );
    cycles.set(members.join(), { members, links });
  }
  return [...cycles.values()];
}

/** Puts the links with the fewest imports first: they are the easiest to remove. */
export function describeCycle({ members, links }: Cycle): string {
  const lines = links
    .toSorted((a, b) => a.imports.length - b.imports.length)
    .flatMap(({ from, to, imports }) => [
      `  ${from} -> ${to}`,
      ...imports.map(({ file, target }) => `    ${file} imports ${target}`),
    ]);
  return [`${members.join(", ")} import each other's values:`, ...lines].join("\n");
}

/** An import links the two siblings at which the paths of its file and its target part. */
function siblingGraph(imports: Import[]): Graph {
  const graph: Graph = new Map();
  for (const entry of imports) {
    const [file, target] = [entry.file.split(/(?<=\/)/), entry.target.split(/(?<=\/)/)];
    const depth = file.findIndex((part, index) => part !== target[index]) + 1;
    if (depth === 0) continue;
    const [from, to] = [file.slice(0, depth).join(""), target.slice(0, depth).join("")];
    const links = graph.get(from) ?? new Map<string, Import[]>();
    graph.set(from, links.set(to, [...(links.get(to) ?? []), entry]));
  }
  return graph;
}

function reachableFrom(start: string, graph: Graph): Set<string> {
  const reached = new Set(graph.get(start)?.keys());
  for (const node of reached) for (const next of graph.get(node)?.keys() ?? []) reached.add(next);
  return reached;
}

function isFolder(node: string): boolean {
  return node.endsWith("/");
}
