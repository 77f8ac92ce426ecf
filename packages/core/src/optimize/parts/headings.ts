import type { Definition } from "../../syntax/definition.ts";
import type { NumberedText } from "../../syntax/numbered-text.ts";

/** The sections of a Markdown file, as definitions that their headings name. */
export function sectionsOf(file: NumberedText): Definition[] {
  const sections: Definition[] = [];
  const open: { level: number; section: Definition }[] = [];
  let isFenced = false;
  for (let line = 1; line <= file.count; line++) {
    const text = file.lines(line);
    if (/^\s*(?:```|~~~)/.test(text)) isFenced = !isFenced;
    const level = isFenced ? 0 : (/^#{1,6}(?= +\S)/.exec(text)?.[0].length ?? 0);
    if (level === 0) continue;
    for (let last = open.at(-1); last && last.level >= level; last = open.at(-1)) {
      last.section.to = line - 1;
      open.pop();
    }
    const place = {
      from: line,
      codeFrom: line,
      to: file.count,
      signatureFrom: line,
      signatureTo: line,
      nameAt: file.startOf(line),
    };
    const section: Definition = {
      name: text.slice(level).trim(),
      kind: "type",
      owner: "",
      isDeclaration: false,
      ...place,
    };
    sections.push(section);
    open.push({ level, section });
  }
  return sections;
}
