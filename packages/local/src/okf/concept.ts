import { posix } from "node:path";
import {
  FormatProblem,
  type Frontmatter,
  hasFrontmatter,
  lineAt,
  parseFrontmatter,
  textOf,
} from "../documents/frontmatter.ts";

/** One Markdown file of a bundle. */
export interface Concept extends Frontmatter {
  /** Its path in the bundle, without `.md`. */
  id: string;
  /** Its path in the bundle, with forward slashes. */
  file: string;
  /** How the file is cited. */
  location: string;
  type: string;
  title: string;
  description: string;
  tags: string[];
  text: string;
}

export const EXTENSION = /\.md$/i;
const RESERVED = /^(?:index|log)\.md$/i;

/** Nothing for an index or a log. The Python product reserves no names, so one that has a type is a concept. */
export function parseConcept(text: string, file: string, location: string): Concept | undefined {
  const isReserved = RESERVED.test(posix.basename(file));
  if (isReserved && !hasFrontmatter(text)) return undefined;
  const frontmatter = parseFrontmatter(text);
  const { fields, spans } = frontmatter;
  const type = textOf(fields.type);
  if (!type && isReserved) return undefined;
  if (!type) {
    throw new FormatProblem(lineAt(text, spans.get("type")?.start ?? 0), 'its frontmatter needs a "type", as text');
  }
  const id = file.replace(EXTENSION, "");
  const tags: unknown[] = Array.isArray(fields.tags) ? fields.tags : (textOf(fields.tags)?.split(",") ?? []);
  return {
    ...frontmatter,
    id,
    file,
    location,
    type,
    title: textOf(fields.title) ?? posix.basename(id),
    description: textOf(fields.description) ?? "",
    tags: tags.flatMap((tag) => textOf(tag) ?? []),
    text,
  };
}

export function bodyOf({ text, bodyStart }: Concept): string {
  return text.slice(bodyStart);
}

export function isDeprecated({ fields }: Concept): boolean {
  return textOf(fields.status)?.toLowerCase() === "deprecated";
}
