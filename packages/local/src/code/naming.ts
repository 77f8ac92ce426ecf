import type { Definition } from "@pystreammcp/core";
import type { SyntaxNode } from "./parser.ts";

/** What one node defines. */
export interface Naming {
  name: SyntaxNode;
  kind: Definition["kind"];
  /** An owner that is written with the name, as in `Parser::parse` or a receiver in Go. */
  owner?: string | undefined;
  body: SyntaxNode | null;
  isDeclaration?: boolean;
}

const FUNCTION_VALUES = new Set([
  "arrow_function",
  "function_expression",
  "generator_function",
  "lambda",
  "func_literal",
]);
const WRAPPED_VALUES = new Set(["parenthesized_expression", "as_expression", "satisfies_expression"]);
const BODILESS = /signature|^method_(?:elem|declaration)$|^mod_item$/;
const NAME = /identifier$|^(?:constant|operator|operator_name|destructor_name|setter|primitive_type|string_fragment)$/;

/** The names that a node defines: none, if it turns out to be a mere use, and several for `var a, b`. */
export function namingsOf(node: SyntaxNode, kind: Definition["kind"], grammar: string): Naming[] {
  const field = (name: string) => node.childForFieldName(name);
  const body = field("body") ?? field("accessors");
  if (grammar === "cpp" && field("declarator")) return declared(node, kind, body);
  // `struct point p;` only uses the type.
  if (grammar === "cpp" && node.type.endsWith("_specifier") && !body) return [];

  switch (node.type) {
    case "assignment":
    case "assignment_expression":
      return assigned(field("left"), field("right"), kind, grammar);
    case "variable_declarator":
    case "public_field_definition":
    case "field_definition":
      return assigned(field("name") ?? field("property"), field("value"), kind, grammar);
    case "pair": {
      const key = field("key");
      const named = assigned(key?.type === "string" ? key.firstNamedChild : key, field("value"), kind, grammar);
      return named.filter((naming) => naming.kind === "function");
    }
    case "impl_item":
      return named(field("type"), { kind, body });
    case "property_declaration":
      return named(field("name"), { kind, body: body ?? field("value") });
  }
  const declarators = /^(?:event_)?(?:field|constant)_declaration$/.test(node.type) && !field("name");
  const names = declarators
    ? (node.namedChildren.find((child) => child?.type === "variable_declaration") ?? node).namedChildren.map((child) =>
        child?.type === "variable_declarator" ? child.childForFieldName("name") : null,
      )
    : node.childrenForFieldName("name");
  const owner = field("receiver")?.descendantsOfType("type_identifier")[0]?.text;
  return names.flatMap((name) => named(name, { kind, body, owner, isDeclaration: !body && BODILESS.test(node.type) }));
}

/** Goes down to the last part of a name such as `a::B<T>::c`, and takes the parts before it as its owner. */
function named(written: SyntaxNode | null, rest: Omit<Naming, "name">): Naming[] {
  const owners = rest.owner ? [rest.owner] : [];
  let name = written;
  while (name && (!NAME.test(name.type) || name.childForFieldName("name"))) {
    const scope = name.childForFieldName("scope");
    // After a macro, the parser takes a return type for an owner, and makes up the `::`.
    if (scope && !scope.nextSibling?.isMissing && scope.nextSibling?.type === "::")
      owners.push(scope.text.replace(/<.*/s, "").replaceAll("::", "."));
    name = name.childForFieldName("name") ?? name.childForFieldName("type");
  }
  return name ? [{ ...rest, name, owner: owners.join(".") }] : [];
}

/** In C, the name lies at the bottom of its declarators. */
function declared(node: SyntaxNode, kind: Definition["kind"], body: SyntaxNode | null): Naming[] {
  return node.childrenForFieldName("declarator").flatMap((declarator) => {
    let name = declarator;
    let isFunction = false;
    while (name?.type.endsWith("declarator")) {
      isFunction = name.type === "function_declarator" || (isFunction && name.type !== "pointer_declarator");
      name = name.childForFieldName("declarator") ?? name.lastNamedChild;
    }
    // A macro before a class or a namespace makes it look like a function with no parameters.
    if (kind === "function" && !isFunction) {
      const isClass = node.childForFieldName("type")?.type.endsWith("_specifier");
      return isClass ? named(name, { kind: "type", body }) : [];
    }
    const isPrototype = isFunction && kind !== "function" && kind !== "type";
    const isDeclaration = isPrototype || node.firstChild?.text === "extern";
    return named(name, { kind: isPrototype ? "function" : kind, body, isDeclaration: isDeclaration && !body });
  });
}

function assigned(
  target: SyntaxNode | null,
  given: SyntaxNode | null,
  kind: Definition["kind"],
  grammar: string,
): Naming[] {
  let value = given;
  while (value && (WRAPPED_VALUES.has(value.type) || value.type === "assignment_expression"))
    value = value.childForFieldName("right") ?? value.firstNamedChild;
  const valueKind = value && FUNCTION_VALUES.has(value.type) ? "function" : value?.type === "class" ? "type" : kind;
  const body = valueKind === kind ? null : (value?.childForFieldName("body") ?? null);
  if (target?.type === "member_expression") {
    const object = target.childForFieldName("object")?.text ?? "";
    const isExported = /^(?:module\.)?exports$|\.prototype$/.test(object);
    const isNew = valueKind !== kind || (isExported && value?.type !== "identifier");
    if (!isNew || !/^[\w$.]+$/.test(object) || object === "module") return [];
    const owner = object.replace(/^(?:(?:module\.)?exports|this)\b\.?|\.prototype$/g, "");
    return named(target.childForFieldName("property"), { kind: valueKind, body, owner });
  }
  if (!target || !NAME.test(target.type) || (grammar === "ruby" && target.type !== "constant")) return [];
  const isImport =
    valueKind === kind && /^(?:call|member)_expression$/.test(value?.type ?? "") && value?.text.startsWith("require(");
  return isImport ? [] : named(target, { kind: valueKind, body });
}
