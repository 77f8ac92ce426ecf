/** Something that a file of code defines. Lines are counted from 1, and end at line feeds. */
export interface Definition {
  name: string;
  /** A `group` only holds others, as a namespace or Rust's `impl` does. A `type` may be a class. */
  kind: "function" | "type" | "group" | "variable" | "field";
  /** The names of what it lies in or belongs to, outermost first, joined by dots. "" at the top level. */
  owner: string;
  /** Its first and last lines, with the comment and decorators above it. */
  from: number;
  to: number;
  /** Its first line without that comment. */
  codeFrom: number;
  /** The first and last lines of its signature. */
  signatureFrom: number;
  signatureTo: number;
  /** The offset of its name in the text. */
  nameAt: number;
  /** Whether its body is elsewhere, as with a prototype or an interface's method. */
  isDeclaration: boolean;
}

/** Reads definitions from syntax trees. Without one, they are found by indentation. */
export interface SyntaxReader {
  /** In the order of the text, an owner before its members. Nothing for a language that it does not know. */
  definitions(text: string, filename: string | undefined): Promise<Definition[] | undefined>;
}

export function qualifiedName({ owner, name }: Pick<Definition, "owner" | "name">): string {
  return owner ? `${owner}.${name}` : name;
}
