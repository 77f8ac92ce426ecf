import { PGVectorStore } from "@llamaindex/postgres";
import { Settings, VectorStoreIndex } from "llamaindex";
import pg from "pg";
import { afterAll, beforeAll, expect, test } from "vitest";
import { PyStreamMCPRetriever } from "../src/index.ts";
import { agentOn, CASES, found, pages, REFUSED, TopicEmbedding, where } from "./stores.ts";

Settings.embedModel = new TopicEmbedding();
// A database of its own: two tests that create the extension at once collide.
const database = `llamaindex_${process.pid}`;
let admin: pg.Client;
let store: PGVectorStore;
let index: VectorStoreIndex;

beforeAll(async () => {
  if (!process.env.TEST_PGVECTOR_URL)
    throw new Error("TEST_PGVECTOR_URL is not set. Run these through .ci/services.sh.");
  const url = new URL(process.env.TEST_PGVECTOR_URL);
  admin = new pg.Client(url.href);
  await admin.connect();
  await admin.query(`CREATE DATABASE ${database}`);
  url.pathname = database;
  store = new PGVectorStore({ clientConfig: { connectionString: url.href }, dimensions: 2 });
  await (await VectorStoreIndex.fromVectorStore(store)).insertNodes(pages());
  // A new index knows only what the database gives it.
  index = await VectorStoreIndex.fromVectorStore(store);
});
afterAll(async () => {
  await (await store?.client())?.close();
  await admin?.query(`DROP DATABASE ${database}`);
  await admin?.end();
});

test.each(CASES)("PostgreSQL applies %j within the retriever's tenant", async (filter, expected) => {
  const agent = agentOn(index.asRetriever({ similarityTopK: 3, filters: where("tenant", "==", "acme") }));
  expect(await found(agent, filter)).toEqual(expected);
});

test.each([{ year: { $gt: 2020 } }, { "owner's": "a" }])("refuses %j, which the store would misread", (filter) =>
  expect(found(agentOn(index.asRetriever()), filter)).rejects.toMatchObject(REFUSED),
);

test("keeps concurrent tenants apart, and cites pages", async () => {
  const retriever = new PyStreamMCPRetriever({ agent: agentOn(index.asRetriever()), filter: { team: "legal" } });
  const tenants = Array.from({ length: 10 }, (_, at) => (at % 2 ? "acme" : "globex"));
  const answers = await Promise.all(
    tenants.map((tenant) => retriever.retrieve({ query: "refunds", preFilters: where("tenant", "==", tenant) })),
  );
  expect(
    answers.map((nodes) => [...new Set(nodes.flatMap(({ node }) => node.metadata.pystreammcp.citations))]),
  ).toEqual(tenants.map((tenant) => [`${tenant}-legal.pdf p.3`]));
});
