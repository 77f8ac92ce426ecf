import { Agent, type Source, type SourceDocument, SourceRegistry } from "@pystreammcp/core";
import { isRecord } from "@pystreammcp/core/internal";
import { ADDRESS } from "./quotations.ts";

const ADDRESS_KEYS = ["url", "link", "href", "uri"];
const DEEPEST = 6;

/** An agent like `agent` over the web alone. It searches once, however often the passages are refitted. */
export function webSearch(agent: Agent, web: Source) {
  let searching: Promise<SourceDocument[]> | undefined;
  let isStorable = true;
  const registry = new SourceRegistry();
  registry.register({
    name: web.name,
    description: web.description,
    timeoutMs: web.timeoutMs,
    search(...args) {
      searching ??= (async () => {
        const documents = (await web.search(...args)).map(
          (found): SourceDocument => (typeof found === "string" ? { text: found } : found),
        );
        isStorable = documents.every(({ storable }) => storable !== false);
        return documents.flatMap(pagesOf);
      })();
      return searching;
    },
  });
  const { agentId, maxTokensCeiling, models } = agent;
  const inherited = { agentId, maxTokensCeiling, ...agent.budget(), ...models };
  return {
    agent: new Agent({ ...inherited, registry, enableDiscovery: false, enableCaching: false }),
    reuseMs: () => (isStorable ? (web.ttlMs ?? 0) : 0),
  };
}

/** Search tools list their hits in one text, as JSON or as paragraphs. Each becomes a document at its address. */
function pagesOf(document: SourceDocument): SourceDocument[] {
  const { text, location = "", storable } = document;
  if (addressIn(location) === location) return [document];
  const json = parseJson(text);
  const pages = json === undefined ? paragraphHits(text) : jsonHits(json, 0);
  return pages.length > 0 ? pages.map((page) => ({ location, ...page, storable })) : [document];
}

function addressIn(text: string): string | undefined {
  return text.match(ADDRESS)?.[0];
}

function parseJson(text: string): unknown {
  try {
    // Numbers keep their spelling.
    return JSON.parse(text, (_key, value: unknown, context?: { source?: string }) =>
      typeof value === "number" ? (context?.source ?? value) : value,
    );
  } catch {
    return undefined;
  }
}

function jsonHits(value: unknown, depth: number): SourceDocument[] {
  if (typeof value !== "object" || value === null || depth > DEEPEST) return [];
  const location = isRecord(value) && ADDRESS_KEYS.map((key) => value[key]).find((at) => /^https?:\/\//.test(`${at}`));
  if (typeof location !== "string") return Object.values(value).flatMap((inner) => jsonHits(inner, depth + 1));
  const lines = Object.entries(value)
    .filter(([, field]) => field !== location && field !== null)
    .map(([key, field]) => `${key}: ${typeof field === "string" ? field : JSON.stringify(field)}`);
  return [{ location, text: lines.join("\n") }];
}

/** A paragraph without an address continues the hit before it. */
function paragraphHits(text: string): SourceDocument[] {
  const hits: SourceDocument[] = [];
  for (const paragraph of text.split(/\r?\n[ \t]*\r?\n/)) {
    const labelled = /^\W{0,8}(?:url|link|source)\W{1,8}(http.*)$/im.exec(paragraph)?.[1];
    const location = addressIn(labelled ?? paragraph);
    const last = hits.at(-1);
    if (last && !location) last.text += `\n\n${paragraph}`;
    else hits.push({ ...(location && { location }), text: paragraph });
  }
  return hits;
}
