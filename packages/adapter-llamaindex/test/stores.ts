import { BaseEmbedding, Document } from "llamaindex";
import { retrieverSource } from "../src/index.ts";
import { newAgent } from "./support.ts";

/** Stands in for a paid model. Legal's chunks are the farthest from any question. */
export class TopicEmbedding extends BaseEmbedding {
  async getTextEmbedding(text: string) {
    return [1, text.includes("legal") ? 5 : 0.1];
  }
}

const page = (tenant: string, team: string, year: number) =>
  new Document({
    text: `Refunds by ${team} of ${tenant} took ${year - 2000} days in ${year}.`,
    metadata: { file_name: `${tenant}-${team}.pdf`, tenant, team, year, page_number: 3 },
  });

/** So many are nearer than legal's that only the store can find those. */
export const pages = () =>
  ["acme", "globex"].flatMap((tenant) => [
    ...Array.from({ length: 150 }, (_, at) => page(tenant, "billing", 2001 + at)),
    page(tenant, "legal", 2023),
    page(tenant, "legal", 2024),
  ]);

export const where = (key, operator, value) => ({ filters: [{ key, operator, value }] });
export const REFUSED = { code: "invalid_argument", refusesFilter: true };
export const LEGAL = ["acme legal 2023", "acme legal 2024"];

/** Filters, and what each finds within the tenant "acme". */
export const CASES = [
  [{ team: "legal" }, LEGAL],
  [{ team: ["legal", "sales"], year: 2024 }, ["acme legal 2024"]],
  [{ team: "legal", year: { ">": 2020, "<": 2024 } }, ["acme legal 2023"]],
  [{ team: "legal", tenant: ["acme", "globex"] }, LEGAL],
  [{ tenant: "globex" }, []],
  [{ team: [] }, []],
  [{ team: "o'reilly" }, []],
  [{ team: ["o'reilly", "legal"] }, LEGAL],
];

export function agentOn(retriever, options = {}) {
  const agent = newAgent({ maxTokens: 2000 });
  agent.registry.register(retrieverSource(retriever, { name: "kb", description: "refunds", ...options }));
  return agent;
}

export const whose = (found) =>
  found.map(({ metadata }) => `${metadata.tenant} ${metadata.team} ${metadata.year}`).sort();

export async function found(agent, filter): Promise<string[]> {
  const { documents, warnings } = await agent.query("How long did refunds take?", { filter });
  const failed = warnings.find(({ code }) => code === "source_failed");
  if (failed) throw failed.cause;
  return whose(documents);
}
