import { Document } from "@langchain/core/documents";
import { Embeddings } from "@langchain/core/embeddings";
import { retrieverSource } from "../src/index.ts";
import { newAgent } from "./helpers.ts";

/** Stands in for a paid model. Legal's chunks are the farthest from any question. */
export class TopicEmbeddings extends Embeddings {
  constructor() {
    super({});
  }
  async embedQuery(text: string) {
    return [1, text.includes("legal") ? 5 : 0.1];
  }
  embedDocuments(texts: string[]) {
    return Promise.all(texts.map((text) => this.embedQuery(text)));
  }
}

const chunk = (tenant: string, team: string, year: number) =>
  new Document({
    pageContent: `Refunds by ${team} of ${tenant} took ${year - 2000} days in ${year}.`,
    metadata: { source: `${tenant}/${team}.pdf`, tenant, team, year, tags: [team, "refunds"], loc: { pageNumber: 3 } },
  });

/** So many are nearer than legal's that only the store can find those. */
export const CHUNKS = ["acme", "globex"].flatMap((tenant) => [
  ...Array.from({ length: 150 }, (_, at) => chunk(tenant, "billing", 2001 + at)),
  chunk(tenant, "legal", 2023),
  chunk(tenant, "legal", 2024),
]);

export function agentOn(retriever, options = {}) {
  const agent = newAgent({ maxTokens: 2000 });
  agent.registry.register(retrieverSource(retriever, { name: "kb", description: "refunds", ...options }));
  return agent;
}

/** Whose chunks a filter finds. */
export async function found(agent, filter): Promise<string[]> {
  const { documents, warnings } = await agent.query("How long did refunds take?", { filter });
  const failed = warnings.find(({ code }) => code === "source_failed");
  if (failed) throw failed.cause;
  return documents.map(({ metadata }) => `${metadata.tenant} ${metadata.team} ${metadata.year}`).sort();
}

export const REFUSED = { code: "invalid_argument", refusesFilter: true };
