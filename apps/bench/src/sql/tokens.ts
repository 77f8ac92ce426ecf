import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Agent, countTokens, defineTool, localTools } from "@pystreammcp/core";
import { createOperations } from "@pystreammcp/core/internal/operations";
import { SqlEngine, toolTable } from "@pystreammcp/sql";
import Database from "libsql";
import * as z from "zod";
import type { Benchmark } from "../benchmark.ts";
import { sum, thousands } from "../report.ts";

const QUESTION = "top ten customers by lifetime value: orders less refunds";
const STATEMENT =
  "SELECT c.name, sum(o.cents - coalesce(r.cents, 0)) AS lifetime_cents FROM orders o " +
  "JOIN crm.customers c ON c.id = o.customer_id LEFT JOIN refunds r ON r.order_id = o.id " +
  "GROUP BY c.name ORDER BY lifetime_cents DESC, c.name LIMIT 10";

function shop(size: number) {
  const customers = Array.from({ length: size / 20 }, (_, id) => ({ id, name: `Customer ${id}` }));
  const orders = Array.from({ length: size }, (_, id) => ({
    id,
    customer_id: (id * 31 + (id >> 3)) % customers.length,
    cents: 500 + ((id * 7919) % 40_000),
  }));
  const refunds = orders
    .filter(({ id }) => id % 13 === 0)
    .map(({ id, cents }) => ({ order_id: id, cents: cents >> 1 }));
  return { customers, orders, refunds };
}

function csvOf(records: object[]): string {
  return [Object.keys(records[0] ?? {}), ...records.map(Object.values)].join("\n");
}

/** The answer, worked out without SQL. */
function topTen({ customers, orders, refunds }: ReturnType<typeof shop>): string[] {
  const refunded = new Map(refunds.map(({ order_id, cents }) => [order_id, cents]));
  const totals = new Map<number, number>();
  for (const { id, customer_id, cents } of orders)
    totals.set(customer_id, (totals.get(customer_id) ?? 0) + cents - (refunded.get(id) ?? 0));
  return customers
    .map(({ id, name }) => ({ name, total: totals.get(id) ?? 0 }))
    .sort((a, b) => b.total - a.total || (a.name < b.name ? -1 : 1))
    .slice(0, 10)
    .map(({ name, total }) => `${name},${total}`);
}

async function measure(size: number, scratch: string) {
  const data = shop(size);
  const [orders, crm] = [join(scratch, `orders-${size}.csv`), join(scratch, `crm-${size}.db`)];
  writeFileSync(orders, csvOf(data.orders));
  const database = new Database(crm);
  database.exec("CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT)");
  database
    .prepare("INSERT INTO customers SELECT value ->> 'id', value ->> 'name' FROM json_each(?)")
    .run(JSON.stringify(data.customers));
  database.close();
  const tools = localTools([
    defineTool({
      name: "list_refunds",
      description: "Lists refunds",
      input: z.object({}),
      annotations: { readOnlyHint: true },
      run: () => data.refunds,
    }),
  ]);

  const sources = { orders, crm: `sqlite:${crm}`, refunds: toolTable({ tools, tool: "list_refunds" }) };
  const sql = new SqlEngine({ sources });
  try {
    const agent = new Agent({ agentId: "bench", sql, enableDiscovery: false, timeoutMs: 60_000 });
    for (const name of Object.keys(sources)) agent.registry.register(sql.source(name));
    const { name, description, inputSchema } = createOperations(agent).at(-1) ?? {};
    const definitions = await agent.query(QUESTION);
    const answer = await agent.sql(STATEMENT);
    const count = (texts: string[]) => Promise.all(texts.map((text) => countTokens(text)));
    const sent = await count([
      JSON.stringify({ name, description, inputSchema }),
      definitions.text,
      STATEMENT,
      answer.text,
    ]);
    const isRight =
      answer.rows.join("\n") === topTen(data).join("\n") &&
      ["customer_id", "order_id", "customers"].every((word) => definitions.text.includes(word));
    const tables = Object.values(data);
    return { rows: sum(tables.map(({ length }) => length)), all: sum(await count(tables.map(csvOf))), sent, isRight };
  } finally {
    await sql.close();
  }
}

export const sqlTokens: Benchmark = async (_data, scratch) => {
  const runs = [];
  for (const size of [1000, 10_000, 100_000]) runs.push(await measure(size, scratch));
  return {
    title: "Tokens for a top-ten question",
    method:
      "The top ten customers by orders less refunds, over a generated CSV file, SQLite database and tool. " +
      "Sending the rows is counted as CSV, a compact form. The other way counts the SQL tool's definition, the table " +
      "definitions that `query` returns, a fixed statement and its result. " +
      "The rows are checked against a sum made without SQL.",
    columns: ["input rows", "sending the rows", "tool", "tables", "statement", "result", "in all", "fewer by", "right"],
    rows: runs.map(({ rows, all, sent, isRight }) => [
      ...[rows, all, ...sent, sum(sent)].map(thousands),
      `${thousands(all / sum(sent))}×`,
      isRight ? "yes" : "no",
    ]),
    failures: runs.filter(({ isRight }) => !isRight).map(({ rows }) => `Wrong rows or tables for ${rows} input rows.`),
  };
};
