import { checkedFilter, type Filter, isPlainCondition, matchesFilter, requireApplicable } from "../discovery/filter.ts";
import type { RegisteredSource } from "../discovery/source-registry.ts";
import { PyStreamMCPError } from "../errors.ts";
import type { QueryOptions } from "./types.ts";

/** A source that a query may ask, with the part of the filter that its own metadata does not settle. */
export interface NarrowedSource extends RegisteredSource {
  filter?: Filter | undefined;
}

const MOST_NAMES = 20;

/** The sources that a query's `sources` and `filter` leave. */
export function narrowSources(
  all: RegisteredSource[],
  options: Pick<QueryOptions, "sources" | "filter">,
): NarrowedSource[] {
  const named = options.sources === undefined ? all : namedIn(all, options.sources);
  const filter = checkedFilter(options.filter);
  if (!filter) return named;
  const labels = new Set(named.flatMap(({ metadata }) => Object.keys(metadata)));
  const onlyContent = named.every(({ source, isContent }) => !source || isContent);
  return named.flatMap((entry) => {
    const settles = ([field, condition]: [string, unknown]) =>
      Object.hasOwn(entry.metadata, field) && isPlainCondition(condition);
    const conditions = Object.entries(filter);
    if (!matchesFilter(entry.metadata, Object.fromEntries(conditions.filter(settles)))) return [];
    const open = conditions.filter((condition) => !settles(condition));
    if (open.length === 0) return [entry];
    if (!entry.isContent) return [{ ...entry, filter: Object.fromEntries(open) }];
    // Content is one document, whose fields are the source's. A field that nothing has is most likely misspelt.
    requireApplicable(entry.name, Object.fromEntries(open), onlyContent ? labels : undefined);
    return [];
  });
}

function namedIn(all: RegisteredSource[], names: readonly string[]): RegisteredSource[] {
  if (!Array.isArray(names) || names.length === 0)
    throw new PyStreamMCPError("invalid_argument", "sources must list at least one name. Leave it out to search all.");
  const known = new Set(all.map(({ name }) => name));
  const unknown = names.findIndex((name) => !known.has(name));
  if (unknown < 0) return all.filter(({ name }) => names.includes(name));
  const listed = [...known].slice(0, MOST_NAMES).map((name) => JSON.stringify(name));
  const others = known.size > 0 ? `There are ${listed.join(", ")}${known.size > MOST_NAMES ? " and others" : ""}.` : "";
  throw new PyStreamMCPError(
    "invalid_argument",
    `No source is named ${JSON.stringify(names[unknown])}. ${others}`.trim(),
  );
}
