// For the sources of other PyStreamMCP packages that search code. Not for applications.

export { type CodeDocument, isAboutSymbol } from "./symbols/findings.ts";
export type { SymbolQuestion } from "./symbols/question.ts";
export { definitionsByIndentation } from "./syntax/by-indentation.ts";
export { extensionOf, isCodeFile } from "./syntax/code-files.ts";
export { qualifiedName } from "./syntax/definition.ts";
export { distanceBetween } from "./syntax/names.ts";
export { NumberedText } from "./syntax/numbered-text.ts";
export { covers, type FileSyntax, offsetsOfName, usesOf } from "./syntax/uses.ts";
