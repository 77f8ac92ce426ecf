import type { QueryOptions } from "../agent/types.ts";
import type { Operation } from "../operations/operation.ts";

/** What the query tool may search. A model can narrow both, and lift neither. */
export type SearchBounds = Pick<QueryOptions, "sources" | "filter">;

/** Whether an operation reads the sources. A provider's tools are not told of the bounds. */
export function readsSources({ name }: Pick<Operation, "name">): boolean {
  return name === "pystreammcp_query" || name === "pystreammcp_discover";
}

export function boundOperation(operation: Operation, { sources, filter }: SearchBounds): Operation {
  if (!readsSources(operation)) return operation;
  const bounds = { sources, filter };
  return { ...operation, run: (args, call) => operation.run(args, { ...call, ...bounds }) };
}
