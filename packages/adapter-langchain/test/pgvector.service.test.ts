import { PGVectorStore } from "@langchain/community/vectorstores/pgvector";
import { afterAll, beforeAll, expect, it } from "vitest";
import { PyStreamMCPRetriever } from "../src/index.ts";
import { agentOn, CHUNKS, found, REFUSED, TopicEmbeddings } from "./stores.ts";

const tableName = `langchain_${process.pid}`;
const LEGAL = ["acme legal 2023", "acme legal 2024"];
let store: PGVectorStore;
const ofAcme = (fields = {}) => agentOn(store.asRetriever({ k: 3, filter: { tenant: "acme" }, ...fields }));

beforeAll(async () => {
  const connectionString = process.env.TEST_PGVECTOR_URL;
  if (!connectionString) throw new Error("TEST_PGVECTOR_URL is not set. Run these through .ci/services.sh.");
  const config = { postgresConnectionOptions: { connectionString }, tableName, dimensions: 2 };
  store = await PGVectorStore.initialize(new TopicEmbeddings(), config);
  await store.addDocuments(CHUNKS);
});
afterAll(async () => {
  await store?.pool.query(`DROP TABLE ${tableName}`);
  await store?.end();
});

it.each([
  [{ team: "legal" }, LEGAL],
  [{ team: ["legal", "sales"], year: 2024 }, ["acme legal 2024"]],
  [{ team: "legal", year: { gt: 2020, lt: 2024 } }, ["acme legal 2023"]],
  [{ tags: { arrayContains: ["legal"] } }, LEGAL],
  [{ team: "legal", tenant: ["acme", "globex"] }, LEGAL],
  [{ team: "legal", tenant: { neq: "acme" } }, []],
  [{ tenant: "globex" }, []],
  [{ team: [] }, []],
  [{ team: "o'reilly" }, []],
])("PostgreSQL applies %j within the retriever's tenant", async (filter, expected) => {
  expect(await found(ofAcme(), filter)).toEqual(expected);
});

it("filters a search for diverse results too", async () => {
  expect(await found(ofAcme({ searchType: "mmr" }), { team: "legal" })).toEqual(LEGAL);
});

it.each([{ year: { $gt: 2020 } }, { year: { gt: "2020" } }, { year: {} }, { year: null }, { "owner's": "a" }])(
  "refuses %j, which the store would skip or write into its SQL",
  (filter) => expect(found(ofAcme(), filter)).rejects.toMatchObject(REFUSED),
);

it("keeps concurrent tenants apart, and cites pages", async () => {
  const agent = agentOn(store.asRetriever(), { ttlMs: 60_000 });
  const retriever = new PyStreamMCPRetriever({ agent, filter: { team: "legal" } });
  const tenants = Array.from({ length: 20 }, (_, at) => (at % 2 ? "acme" : "globex"));
  const answers = await retriever.batch(
    tenants.map(() => "How long did refunds take?"),
    tenants.map((tenant) => ({ configurable: { pystreammcp_filter: { tenant } } })),
  );
  expect(answers.map((documents) => documents.flatMap(({ metadata }) => metadata.pystreammcp.locations))).toEqual(
    tenants.map((tenant) => [`${tenant}/legal.pdf p.3`, `${tenant}/legal.pdf p.3`]),
  );
});
