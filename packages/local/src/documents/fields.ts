const OPENING = /^---[ \t]*[\r\n]/;

/** The fields of a text's YAML front matter that a filter can compare. A block that is not valid YAML has none. */
export async function fieldsOf(text: string): Promise<Record<string, unknown>> {
  if (!OPENING.test(text)) return {};
  const { FormatProblem, parseFrontmatter } = await import("./frontmatter.ts");
  try {
    const isPlain = (value: unknown) => ["string", "number", "boolean"].includes(typeof value);
    const entries = Object.entries(parseFrontmatter(text).fields);
    return Object.fromEntries(entries.filter(([, value]) => [value].flat().every(isPlain)));
  } catch (error) {
    if (error instanceof FormatProblem) return {};
    throw error;
  }
}
