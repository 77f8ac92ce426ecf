import { PyStreamMCPError } from "../errors.ts";

/**
 * Conditions on metadata, all of which must hold. A field is compared with a string, number or boolean, or with any
 * of a list of them. A source that applies filters itself may take more, such as its database's operators.
 */
export type Filter = Readonly<Record<string, unknown>>;

type Value = string | number | boolean;

function isValue(value: unknown): value is Value {
  return typeof value === "string" || typeof value === "number" || typeof value === "boolean";
}

/** Whether this condition is one that `matchesFilter` knows. */
export function isPlainCondition(condition: unknown): condition is Value | Value[] {
  return isValue(condition) || (Array.isArray(condition) && condition.every(isValue));
}

/** Nothing comes back for a filter with no condition. */
export function checkedFilter(filter: Filter | undefined): Filter | undefined {
  if (filter === undefined) return undefined;
  const prototype: unknown = typeof filter === "object" && filter !== null ? Object.getPrototypeOf(filter) : undefined;
  if (prototype !== Object.prototype && prototype !== null)
    throw new PyStreamMCPError("invalid_argument", 'filter must be a plain object, such as { team: "billing" }.');
  // `{ tenant: user.tenant }` with no tenant must not search everyone's documents.
  const empty = Object.keys(filter).find((field) => filter[field] === undefined);
  if (empty !== undefined) throw new PyStreamMCPError("invalid_argument", `The filter's "${empty}" has no value.`);
  return Object.keys(filter).length > 0 ? filter : undefined;
}

/** A field that holds a list, such as tags, matches if any of its items does. A missing field matches nothing. */
export function matchesFilter(metadata: Readonly<Record<string, unknown>> | undefined, filter: Filter): boolean {
  return Object.entries(filter).every(([field, condition]) => {
    const held = metadata && Object.hasOwn(metadata, field) ? [metadata[field]].flat().filter(isValue) : [];
    // As text, since a command line cannot say whether 2024 is a number, nor YAML's writer care.
    return [condition].flat().some((wanted) => held.some((value) => String(value) === String(wanted)));
  });
}

/** A filter that cannot be applied fails the whole query: the other sources' answers would pass for all there is. */
export class FilterRefused extends PyStreamMCPError {
  readonly refusesFilter = true;

  constructor(source: string, reason: string) {
    super("invalid_argument", `Source "${source}" cannot apply the filter: ${reason}.`);
  }

  static override isInstance(error: unknown): error is FilterRefused {
    return PyStreamMCPError.isInstance(error) && "refusesFilter" in error;
  }
}

/** Throws unless `matchesFilter` can judge documents with these fields. With no document, any field will do. */
export function requireApplicable(source: string, filter: Filter, fields: ReadonlySet<string> | undefined): void {
  for (const [field, condition] of Object.entries(filter)) {
    if (!isPlainCondition(condition))
      throw new FilterRefused(source, `"${field}" must be a string, number or boolean, or a list of them`);
    if (fields && !fields.has(field))
      throw new FilterRefused(source, `nothing in it has the field "${field}". Name the sources to search without it`);
  }
}
