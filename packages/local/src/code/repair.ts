import type { Definition } from "@pystreammcp/core";
import { covers, definitionsByIndentation, NumberedText } from "@pystreammcp/core/internal/code";
import type { TreeSyntax } from "./read-tree.ts";

/**
 * Where a text does not parse, a tree loses definitions or ends them in the wrong place, as it does around C's
 * macros and `#if`. There, indentation is the better witness.
 */
export function repaired(text: string, { definitions, damaged, inert }: TreeSyntax): Definition[] {
  const file = new NumberedText(text);
  const indented = definitionsByIndentation(text).filter(({ nameAt }) => !covers(inert, nameAt));
  const byName = new Map(indented.map((definition) => [definition.nameAt, definition]));
  const mended = definitions.map((definition) => {
    const other = byName.get(definition.nameAt);
    if (!other) return definition;
    const isClosed = /^\s*(?:\}|end\b)/.test(file.lines(other.to));
    if (definition.isDeclaration && isClosed) return { ...definition, to: other.to, isDeclaration: false };
    const isDoubtful = damaged.has(definition) || other.to > definition.to;
    return isDoubtful && (isClosed || other.to > definition.to) ? { ...definition, to: other.to } : definition;
  });

  const known = new Set(definitions.map(({ nameAt }) => nameAt));
  const functions = mended.filter(({ kind }, at) => kind === "function" && !isSuspect(definitions[at], damaged));
  const lost = indented.filter(
    ({ nameAt, signatureFrom: line }) =>
      !known.has(nameAt) && !functions.some(({ signatureFrom, to }) => signatureFrom <= line && line <= to),
  );
  return [...mended, ...lost].sort((a, b) => a.signatureFrom - b.signatureFrom || b.to - a.to);
}

function isSuspect(definition: Definition | undefined, damaged: Set<Definition>): boolean {
  return definition !== undefined && damaged.has(definition);
}
