import type { Filter } from "@pystreammcp/core";
import { FilterRefused, isPlainCondition, isRecord } from "@pystreammcp/core/internal";

const isList = (value: unknown) => Array.isArray(value) && value.length > 0 && isPlainCondition(value);
const isValue = (value: unknown) => !Array.isArray(value) && isPlainCondition(value);

// `PGVectorStore` skips any other operator, and any of these whose value has another type.
const OPERATORS = new Map<string, (value: unknown) => boolean>([
  ["in", isList],
  ["notIn", isList],
  ["arrayContains", isList],
  ["neq", isValue],
  ["gt", Number.isFinite],
  ["gte", Number.isFinite],
  ["lt", Number.isFinite],
  ["lte", Number.isFinite],
]);

/** A retriever's own filter and a query's as one, for `PGVectorStore`. Nothing comes back if no row can pass both. */
export function pgvectorFilter(source: string, own: Filter, filter: Filter): Filter | undefined {
  const both = new Map(Object.entries(own));
  for (const [field, condition] of Object.entries(filter)) {
    const asked = Object.entries(operatorsOf(condition));
    if (asked.length === 0 || !asked.every(([operator, value]) => OPERATORS.get(operator)?.(value))) {
      const known = [...OPERATORS.keys()].join(", ");
      throw new FilterRefused(source, `"${field}" must be a value, a list, or PGVectorStore's operators: ${known}`);
    }
    const operators = both.has(field) ? operatorsOf(both.get(field)) : {};
    for (const [operator, value] of asked) {
      if (!(operator in operators)) operators[operator] = value;
      else if (operator === "in") operators.in = commonValues(operators.in, value);
      else if (JSON.stringify(operators[operator]) !== JSON.stringify(value))
        throw new FilterRefused(source, `its retriever already has "${operator}" on "${field}"`);
    }
    if (Array.isArray(operators.in) && operators.in.length === 0) return undefined;
    both.set(field, operators);
  }
  return Object.fromEntries(both);
}

function commonValues(first: unknown, second: unknown): unknown[] {
  const allowed = new Set([second].flat().map(String));
  return [first].flat().filter((value) => allowed.has(String(value)));
}

function operatorsOf(condition: unknown): Record<string, unknown> {
  return isRecord(condition) ? { ...condition } : { in: [condition].flat() };
}
