import { applyEdits, createScanner, findNodeAtLocation, format, modify, type Node, parseTree } from "jsonc-parser";

// Changes to the text of a JSON file that leave its comments, layout and other keys as they are.

function nodeAt(text: string, key: string[]): Node | undefined {
  const tree = parseTree(text, [], { allowTrailingComma: true });
  return tree && findNodeAtLocation(tree, key);
}

function layoutOf(text: string) {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  return { insertSpaces: !indent.includes("\t"), tabSize: indent.includes("\t") ? 4 : indent.length, keepLines: true };
}

export function textAt(text: string, key: string[]): string | undefined {
  const node = nodeAt(text, key);
  return node && text.slice(node.offset, node.offset + node.length);
}

/** Sets a key to a piece of JSON text, which may hold comments of its own. */
export function setText(text: string, key: string[], json: string): string {
  const formattingOptions = { ...layoutOf(text), keepLines: false };
  // Added first, a key comes between no entry and the comment at the end of its line.
  const placed = applyEdits(text, modify(text, key, 0, { formattingOptions, getInsertionIndex: () => 0 }));
  const { offset = 0 } = nodeAt(placed, key) ?? {};
  const filled = applyEdits(placed, [{ offset, length: 1, content: json }]);
  return applyEdits(filled, format(filled, { offset, length: json.length }, layoutOf(text)));
}

export function setValue(text: string, key: string[], value: unknown): string {
  return setText(text, key, JSON.stringify(value, null, 2));
}

/** jsonc-parser's own removal also takes the comments around a key, which may be another server, commented out. */
export function removeKey(text: string, key: string[]): string {
  const property = nodeAt(text, key)?.parent;
  if (!property) return text;
  const siblings = property.parent?.children ?? [];
  const comma = commaAfter(text, property) ?? commaAfter(text, siblings[siblings.indexOf(property) - 1]);
  const cuts = [property, ...(comma === undefined ? [] : [{ offset: comma, length: 1 }])];
  const cut = applyEdits(
    text,
    cuts.map(({ offset, length }) => ({ offset, length, content: "" })),
  );
  const at = property.offset - Number(comma !== undefined && comma < property.offset);
  const [before, after] = [cut.slice(0, at), cut.slice(at)];
  const start = before.lastIndexOf("\n") + 1;
  const isBlankLine = before.slice(start).trim() === "" && /^[ \t]*\r?\n/.test(after);
  // A key may be there twice, and the other would then take its place.
  return removeKey(isBlankLine ? before.slice(0, start) + after.slice(after.indexOf("\n") + 1) : cut, key);
}

function commaAfter(text: string, node: Node | undefined): number | undefined {
  if (!node) return undefined;
  const scanner = createScanner(text, true);
  scanner.setPosition(node.offset + node.length);
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}
