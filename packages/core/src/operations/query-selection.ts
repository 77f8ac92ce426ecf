import * as z from "zod";
import type { QueryOptions } from "../agent/types.ts";
import { turnsOf } from "../conversation/turns.ts";
import { checkedFilter, type Filter, isPlainCondition } from "../discovery/filter.ts";
import { PyStreamMCPError } from "../errors.ts";
import { nonEmptyText } from "./operation.ts";

/** Where a query looks, and the conversation that it follows. */
export type Selection = Pick<QueryOptions, "sources" | "filter" | "history">;

const MOST_ITEMS = 100;
const MOST_FIELDS = 32;
const LONGEST_TURN = 20_000;

const name = nonEmptyText.max(200);
const value = z.union([z.string().max(1000), z.number(), z.boolean()]);
const condition = z.union([value, z.array(value).max(MOST_ITEMS)], {
  error: "Must be a string, number or boolean, or a list of them",
});
const content = z.string().max(LONGEST_TURN);
const turn = z.union([content, z.object({ role: name, content })], {
  error: "Must be a string, or { role, content } with content as a string",
});

const filter = z.preprocess(
  (sent, context) => {
    // zod drops this key, and a dropped condition would let more through.
    if (typeof sent === "object" && sent !== null && Object.hasOwn(sent, "__proto__"))
      context.addIssue({ code: "custom", message: '"__proto__" cannot be a field' });
    return sent;
  },
  z
    .record(name, condition)
    .refine((fields) => Object.keys(fields).length <= MOST_FIELDS, `At most ${MOST_FIELDS} fields`)
    .meta({ maxProperties: MOST_FIELDS }),
);

/** A selection as a request may send it. A database's operators are for the host alone. */
export const selectionFields = {
  sources: z.array(name).min(1).max(MOST_ITEMS).optional().describe("The names of the sources to search"),
  filter: filter.optional().describe("Metadata that a document must have: for each field, a value or any of a list"),
  history: z.array(turn).max(MOST_ITEMS).optional().describe("The conversation before this question, oldest first"),
};

/** The same for a model, in few tokens and without unions. It has no use for `history`: it can ask in full. */
export const shownSelectionFields = {
  sources: z.array(z.string()).optional().describe("Names. Default: all"),
  filter: z.unknown().meta({ type: "object" }).optional().describe("Required metadata, as {field: value}"),
};

/** What a request asks for, inside what its host has bound. It can narrow that, and never widen it. */
export function selectionWithin(bound: Selection, asked: Selection): Selection {
  const histories = [bound.history, asked.history].filter((history) => history !== undefined);
  return {
    sources: sourcesWithin(bound.sources, asked.sources),
    filter: filterWithin(checkedFilter(bound.filter), asked.filter),
    history: histories.length > 0 ? histories.flatMap(turnsOf) : undefined,
  };
}

function sourcesWithin(bound: Selection["sources"], asked: Selection["sources"]): Selection["sources"] {
  // The agent refuses a bound value that is no list.
  if (!asked || (bound !== undefined && !Array.isArray(bound))) return bound;
  const outside = bound && asked.find((source) => !bound.includes(source));
  if (outside === undefined) return asked;
  // The same words whether or not it exists.
  const message = `No source is named ${JSON.stringify(outside)}. Choose from ${JSON.stringify(bound)}.`;
  throw new PyStreamMCPError("invalid_argument", message);
}

function filterWithin(bound: Filter | undefined, asked: Filter | undefined): Filter | undefined {
  if (!bound || !asked) return bound ?? asked;
  const narrowed = Object.entries(asked).map(([field, condition]) => {
    if (!Object.hasOwn(bound, field)) return [field, condition];
    const fixed = bound[field];
    const allowed = isPlainCondition(fixed) ? [fixed].flat() : [];
    const wanted = new Set([condition].flat().map(String));
    const kept = allowed.filter((item) => wanted.has(String(item)));
    if (kept.length > 0 && new Set(kept.map(String)).size === wanted.size)
      return [field, Array.isArray(fixed) ? kept : fixed];
    throw new PyStreamMCPError("invalid_argument", `The filter's "${field}" is set by the application. Leave it out.`);
  });
  return { ...bound, ...Object.fromEntries(narrowed) };
}
