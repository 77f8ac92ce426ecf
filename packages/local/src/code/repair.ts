import type { Definition } from "@pystreammcp/core";
import { covers, definitionsByIndentation, NumberedText } from "@pystreammcp/core/internal/code";
import type { TreeSyntax } from "./read-tree.ts";

/** What stands before a call or a constructor's initialiser, and never before the name of a function being defined. */
const IN_EXPRESSION = /(?:(?:^|\)|noexcept)\s*:|[,(!=]|->|\breturn)\s*(?:\w+::)*$/;
const NEARBY = 100;

/**
 * Where a text does not parse, a tree loses definitions or ends them in the wrong place, as it does around C's
 * macros and `#if`. There, indentation is the better witness.
 */
export function repaired(text: string, { definitions, damaged, inert }: TreeSyntax, isC: boolean): Definition[] {
  const file = new NumberedText(text);
  const indented = definitionsByIndentation(text).filter(({ nameAt }) => !covers(inert, nameAt));
  const byName = new Map(indented.map((definition) => [definition.nameAt, definition]));
  const real = definitions.filter(({ name, nameAt }) => {
    const before = text.slice(Math.max(file.startOf(file.lineAt(nameAt)), nameAt - NEARBY), nameAt);
    return !isC || text[nameAt + name.length] !== "(" || !IN_EXPRESSION.test(before);
  });
  const mended = real.map((definition) => {
    const other = byName.get(definition.nameAt);
    if (!other) return definition;
    const isClosed = /^\s*(?:\}|end\b)/.test(file.lines(other.to));
    if (definition.isDeclaration && isClosed) return { ...definition, to: other.to, isDeclaration: false };
    const isDoubtful = damaged.has(definition) || other.to > definition.to;
    return isDoubtful && (isClosed || other.to > definition.to) ? { ...definition, to: other.to } : definition;
  });

  const known = new Set(definitions.map(({ nameAt }) => nameAt));
  const sound = real.filter((definition) => definition.kind === "function" && !damaged.has(definition));
  const lost = indented.filter(
    ({ nameAt, signatureFrom: line }) =>
      !known.has(nameAt) && !sound.some(({ signatureFrom, to }) => signatureFrom <= line && line <= to),
  );
  return withoutStatements([...mended, ...lost].sort((a, b) => a.signatureFrom - b.signatureFrom || b.to - a.to));
}

/** After a function that the parser ended too soon, its calls read as prototypes, and its locals as globals. */
function withoutStatements(definitions: Definition[]): Definition[] {
  let bodyEnd = 0;
  return definitions.filter(({ kind, isDeclaration, signatureFrom, to }) => {
    if (signatureFrom <= bodyEnd && (isDeclaration || kind === "variable")) return false;
    if (kind === "function" && !isDeclaration && to > signatureFrom) bodyEnd = Math.max(bodyEnd, to);
    return true;
  });
}
