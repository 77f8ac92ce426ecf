const PARTS = {
  agent: "core/dist/agent/agent\\.js",
  client: "/@modelcontextprotocol/client/",
  config: "/config/(?:load-config|toml|yaml)\\.",
  server: "/@modelcontextprotocol/server/",
  sqlite: "/libsql/",
  stemmer: "/porter2/",
  vocabulary: "core/dist/vocabulary/",
  wordList: "/gpt-tokenizer/",
  zod: "/zod/",
};

export type Part = keyof typeof PARTS;

/** What to `--import` so that loading any of these parts fails. */
export function forbidding(...parts: Part[]): string {
  const url = new URL("fixtures/forbid-modules.js", import.meta.url);
  url.searchParams.set("pattern", parts.map((part) => PARTS[part]).join("|"));
  return url.href;
}
