import type { Definition } from "@pystreammcp/core";

/** What the nodes of one grammar are. */
export interface Language {
  /** As in `tree-sitter-<grammar>.wasm`. */
  grammar: string;
  extensions: string[];
  /** Lines that tell it from the others, for a text with no name. */
  signs: RegExp;
  /** A `scope` is a function with no name of its own: the variables in it are local. */
  nodes: Record<string, Definition["kind"] | "scope">;
  imports: string[];
}

function nodes(byKind: Partial<Record<Definition["kind"] | "scope", string>>): Language["nodes"] {
  const kinds = ["function", "type", "group", "variable", "field", "scope"] as const;
  return Object.fromEntries(kinds.flatMap((kind) => byKind[kind]?.split(" ").map((type) => [type, kind]) ?? []));
}

const SCRIPT = {
  nodes: nodes({
    function:
      "function_declaration generator_function_declaration function_signature method_definition method_signature " +
      "abstract_method_signature function_expression",
    type: "class_declaration abstract_class_declaration interface_declaration type_alias_declaration enum_declaration",
    group: "internal_module",
    variable: "variable_declarator assignment_expression",
    field: "public_field_definition field_definition pair property_signature enum_assignment",
    scope: "arrow_function generator_function",
  }),
  imports: ["import_statement", "export_clause"],
};

export const LANGUAGES: Language[] = [
  {
    grammar: "typescript",
    extensions: ["ts", "mts", "cts"],
    signs: /^(?:import .*["'];?$|export |(?:async )?function\b|module\.exports)|^\s*(?:const|let|var) [\w{[].* = /gm,
    ...SCRIPT,
  },
  {
    grammar: "tsx",
    extensions: ["tsx"],
    signs: /^(?:import .*["'];?$|export )|^\s*(?:const .* = |<\/?[A-Za-z].*>$)/gm,
    ...SCRIPT,
  },
  {
    grammar: "javascript",
    extensions: ["js", "mjs", "cjs", "jsx"],
    signs: /\brequire\(["']|\bfunction ?\(/g,
    ...SCRIPT,
  },
  {
    grammar: "python",
    extensions: ["py", "pyi", "pyw"],
    signs: /^\s*(?:(?:async )?def \w+\((?:.*:)?|class \w+.*:|from [\w.]+ import .*)\r?$/gm,
    nodes: nodes({
      function: "function_definition",
      type: "class_definition",
      variable: "assignment",
      scope: "lambda",
    }),
    imports: ["import_statement", "import_from_statement"],
  },
  {
    grammar: "go",
    extensions: ["go"],
    signs: /^(?:func [\w(]|package \w+$|type \w+ (?:struct|interface))| := /gm,
    nodes: nodes({
      function: "function_declaration method_declaration method_elem",
      type: "type_spec type_alias",
      variable: "var_spec const_spec",
      field: "field_declaration",
      scope: "func_literal",
    }),
    imports: ["import_declaration"],
  },
  {
    grammar: "rust",
    extensions: ["rs"],
    signs: /^\s*(?:(?:pub(?:\(\w+\))? )?(?:async )?fn \w|impl\b|use \w+::|#\[|let mut )/gm,
    nodes: nodes({
      function: "function_item function_signature_item macro_definition",
      type: "struct_item enum_item union_item trait_item type_item",
      group: "impl_item mod_item",
      variable: "const_item static_item",
      field: "field_declaration enum_variant",
    }),
    imports: ["use_declaration"],
  },
  {
    grammar: "java",
    extensions: ["java"],
    signs: /^(?:import|package) [\w.* ]+;|^\s*(?:@Override|(?:public|private|protected) .*[{;]\r?$)/gm,
    nodes: nodes({
      function:
        "method_declaration constructor_declaration compact_constructor_declaration annotation_type_element_declaration",
      type: "class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration",
      field: "field_declaration constant_declaration enum_constant",
    }),
    imports: ["import_declaration"],
  },
  {
    // It reads C too, and a header may be either.
    grammar: "cpp",
    extensions: ["c", "h", "cc", "cpp", "cxx", "c++", "hh", "hpp", "hxx", "h++", "inl", "ipp", "tcc", "cu", "cuh"],
    signs: /^#\s*(?:include|define|ifn?def)\b|^(?:static|typedef|template|void|int) |\bstd::/gm,
    nodes: nodes({
      function: "function_definition preproc_function_def",
      type: "class_specifier struct_specifier union_specifier enum_specifier type_definition alias_declaration",
      group: "namespace_definition",
      variable: "declaration preproc_def",
      field: "field_declaration enumerator",
      scope: "lambda_expression",
    }),
    imports: ["using_declaration", "preproc_include"],
  },
  {
    grammar: "c-sharp",
    extensions: ["cs"],
    signs: /^(?:using [\w.]+;|namespace [\w.]+)|\{ get;|^\s*(?:\/\/\/ <|(?:public|private|internal) .*[\w)]\r?$)/gm,
    nodes: nodes({
      function: "method_declaration constructor_declaration local_function_statement property_declaration",
      type: "class_declaration interface_declaration struct_declaration enum_declaration record_declaration delegate_declaration",
      field: "field_declaration event_field_declaration enum_member_declaration",
    }),
    imports: ["using_directive"],
  },
  {
    grammar: "ruby",
    extensions: ["rb", "rake", "gemspec"],
    signs: /^\s*(?:end|require(?:_relative)? ["'].*|module [A-Z]\w*)\r?$/gm,
    nodes: nodes({ function: "method singleton_method", type: "class module", variable: "assignment" }),
    imports: [],
  },
];
