// Between LlamaIndex's `MetadataFilters` and a `Filter`, in which its other operators read `{ year: { ">=": 2024 } }`.
import { type Filter, PyStreamMCPError } from "@pystreammcp/core";
import { FilterRefused, isRecord } from "@pystreammcp/core/internal";
import { requireFieldNames } from "@pystreammcp/core/internal/adapters";
import { FilterOperator, type MetadataFilter, type MetadataFilters } from "llamaindex";

const OPERATORS: readonly MetadataFilter["operator"][] = Object.values(FilterOperator);
const TAKE_A_LIST = ["in", "nin", "any", "all"];

export function fromMetadataFilters(given: MetadataFilters | undefined): Filter | undefined {
  if (given === undefined) return undefined;
  if (!Array.isArray(given?.filters)) throw invalid("must be MetadataFilters: { filters: [{ key, operator, value }] }");
  const all = allOf(given);
  if (!all) throw invalid('can use "or" only between values of one key');
  const fields = new Map<string, Map<string, unknown>>();
  for (const { key, operator, value } of all) {
    if (typeof key !== "string" || !OPERATORS.includes(operator)) throw invalid("each need a key and a known operator");
    const operators = fields.get(key) ?? new Map<string, unknown>();
    if (operators.has(operator)) throw invalid(`have "${operator}" twice on "${key}"`);
    fields.set(key, operators.set(operator, operator === "is_empty" ? true : value));
  }
  return Object.fromEntries([...fields].map(([key, operators]) => [key, conditionOf(operators)]));
}

/** A retriever's own filters, and the query's after them. */
export function toMetadataFilters(source: string, own: MetadataFilters | undefined, filter: Filter): MetadataFilters {
  requireFieldNames(source, filter);
  const kept = own ? allOf(own) : [];
  if (!kept)
    throw new FilterRefused(
      source,
      'nothing can be added to the "or" of its retriever. Give retrieverSource a withFilter',
    );
  const added = Object.entries(filter).flatMap(([key, condition]) => {
    const asked = isRecord(condition) ? condition : { [Array.isArray(condition) ? "in" : "=="]: condition };
    const filters = Object.entries(asked).flatMap(([name, value]) => metadataFilter(key, name, value) ?? []);
    if (filters.length > 0 && filters.length === Object.keys(asked).length) return filters;
    const reason = `"${key}" must be a string or number, a list of them, or LlamaIndex's operators: ${OPERATORS.join(", ")}`;
    throw new FilterRefused(source, reason);
  });
  return { filters: [...kept, ...added], condition: "and" };
}

/** The same as conditions that must all hold, if there are such: `MetadataFilters` do not nest. */
function allOf({ filters, condition = "and" }: MetadataFilters): MetadataFilter[] | undefined {
  const [first] = filters;
  if (condition === "and" || !first || filters.length === 1) return filters;
  const value = filters.flatMap(({ value }) => value);
  const listsValues = filters.every(({ key, operator }) => key === first.key && ["==", "in"].includes(operator));
  return listsValues && isList(value) ? [{ key: first.key, operator: "in", value }] : undefined;
}

/** Equality and lists become plain conditions, which every source can apply. */
function conditionOf(operators: Map<string, unknown>): unknown {
  const plain = operators.size === 1 && ["==", "in"].find((operator) => operators.has(operator));
  return plain ? operators.get(plain) : Object.fromEntries(operators);
}

function metadataFilter(key: string, name: string, value: unknown): MetadataFilter | undefined {
  const operator = OPERATORS.find((known) => known === name);
  if (!operator) return undefined;
  if (operator === "is_empty") return value === true ? { key, operator } : undefined;
  if (TAKE_A_LIST.includes(operator)) return isList(value) ? { key, operator, value } : undefined;
  return isValue(value) ? { key, operator, value } : undefined;
}

function isValue(value: unknown): value is string | number {
  return typeof value === "string" || typeof value === "number";
}

function isList(value: unknown): value is string[] | number[] {
  return Array.isArray(value) && value.every((item) => isValue(item) && typeof item === typeof value[0]);
}

function invalid(reason: string): PyStreamMCPError {
  return new PyStreamMCPError("invalid_argument", `The metadata filters ${reason}.`);
}
