import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseAst } from "rolldown/parseAst";
import * as z from "zod";
import type { Fact } from "./fact.ts";

const nodeSchema = z.looseObject({ type: z.string(), start: z.number(), end: z.number() });
const nameSchema = z.object({ type: z.literal("Identifier"), name: z.string(), start: z.number() });

/** The functions and calls of a JavaScript or TypeScript file, as Oxc parses it. */
export function oxcFacts(folder: string, path: string): Fact[] {
  const text = readFileSync(join(folder, path), "utf8");
  const lineAt = (offset: number) => text.slice(0, offset).split("\n").length;
  const facts: Fact[] = [];
  const add = (kind: Fact["kind"], identifier: unknown, end?: number) => {
    const { name, start = 0 } = nameSchema.safeParse(identifier).data ?? {};
    if (name) facts.push({ kind, name, path, from: lineAt(start), to: lineAt(end ?? start) });
  };
  const visit = (value: unknown): void => {
    if (typeof value !== "object" || value === null) return;
    const node = nodeSchema.safeParse(value).data;
    const inner = nodeSchema.safeParse(node?.value ?? node?.init ?? node?.callee).data;
    if (node?.type === "FunctionDeclaration") add("function", node.id, node.end);
    else if (node?.type === "CallExpression") add("call", inner?.computed === false ? inner.property : inner);
    else if (node && !node.computed && /^(?:Arrow)?FunctionExpression$/.test(inner?.type ?? ""))
      add("function", node.key ?? node.id, node.end);
    for (const child of Object.values(value)) visit(child);
  };
  visit(parseAst(text, { lang: path.endsWith(".ts") ? "ts" : "js", sourceType: "unambiguous" }));
  return facts;
}
