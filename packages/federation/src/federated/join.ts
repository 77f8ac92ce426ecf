import { PyStreamMCPError, type ToolCallOptions } from "@pystreammcp/core";
import { quoted, requireRunner } from "@pystreammcp/core/internal/operations";
import type { OrchestrationContext } from "../operations/define.ts";
import { declaredSources } from "./projects.ts";

export const JOIN_TYPES = ["inner", "left", "right", "full"] as const;

export interface Side {
  given: string;
  /** Quoted, for the statement. */
  table: string;
  columns: string[];
}

/** Finds the table that `project.table` means, and its columns. */
export async function readSide(context: OrchestrationContext, given: string, call: ToolCallOptions): Promise<Side> {
  const { sqlRunner, store } = context.agent;
  const table = (await pathOf(context, given, call)).map(quoted).join(".");
  const { columns } = await requireRunner(sqlRunner).query(`SELECT * FROM ${table} LIMIT 0`, { ...call, store });
  return { given, table, columns: columns.map(({ name }) => name) };
}

async function pathOf(context: OrchestrationContext, given: string, call: ToolCallOptions): Promise<string[]> {
  const [project = "", ...rest] = given.split(".");
  const table = rest.join(".");
  const isSource = (name: string) => context.agent.registry.listSources(call).some((entry) => entry.name === name);
  if (rest.length === 0 || isSource(given)) return [given];
  // A server's table is a source of its own.
  const declared = isSource(project) ? [] : await declaredSources(context, project, call);
  return declared.some(({ name }) => name === table) ? [table] : [project, ...rest];
}

/** A key that both sides call the same comes once. Other names that clash become `left_x` and `right_x`. */
export function joinStatement(left: Side, right: Side, key: string, type: (typeof JOIN_TYPES)[number]): string {
  const pairs = keyPairs(left, right, key);
  const shared = pairs.filter(([a, b]) => same(a, b));
  const lefts = left.columns.filter((name) => !shared.some(([a]) => a === name));
  const rights = right.columns.filter((name) => !shared.some(([, b]) => b === name));

  const taken = [...left.columns, ...right.columns];
  const select = (alias: string, prefix: string, names: string[], others: string[]) =>
    names.map((name) => {
      let shown = name;
      if (others.some((other) => same(other, name))) {
        do shown = prefix + shown;
        while (taken.some((other) => same(other, shown)));
        taken.push(shown);
      }
      return `${alias}.${quoted(name)} AS ${quoted(shown)}`;
    });
  const columns = [
    ...shared.map(([a, b]) => `coalesce(l.${quoted(a)}, r.${quoted(b)}) AS ${quoted(a)}`),
    ...select("l", "left_", lefts, rights),
    ...select("r", "right_", rights, lefts),
  ];
  const on = pairs.map(([a, b]) => `l.${quoted(a)} = r.${quoted(b)}`).join(" AND ");
  // Without an order, the rows that a limit keeps would change from run to run.
  return `SELECT ${columns.join(", ")} FROM ${left.table} l ${type.toUpperCase()} JOIN ${right.table} r ON ${on} ORDER BY ALL`;
}

/** Reads `id`, `id=customer_id`, or several of those with commas between. */
function keyPairs(left: Side, right: Side, key: string): [string, string][] {
  // A column's own name may hold a comma or an equals sign.
  if (left.columns.some((name) => same(name, key))) return [[columnOf(left, key), columnOf(right, key)]];
  return key.split(",").map((pair) => {
    const [a = "", ...rest] = pair.split("=");
    return [columnOf(left, a.trim()), columnOf(right, (rest.length > 0 ? rest.join("=") : a).trim())];
  });
}

function columnOf({ given, columns }: Side, wanted: string): string {
  const column = columns.find((name) => same(name, wanted));
  if (column !== undefined) return column;
  throw new PyStreamMCPError(
    "invalid_argument",
    `${given} has no column "${wanted}". For keys of different names, write left=right. It has: ${columns.join(", ")}.`,
  );
}

function same(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}
