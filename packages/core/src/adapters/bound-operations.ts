import type { Operation } from "../operations/operation.ts";
import type { SearchOptions } from "./search-options.ts";

/** The host's options, read afresh for each call. A model can narrow `sources` and `filter`, and lift neither. */
export type SearchBounds = () => SearchOptions | Promise<SearchOptions>;

/** Whether an operation reads the sources. A provider's tools are not told of the search's options. */
export function readsSources({ name }: Pick<Operation, "name">): boolean {
  return name === "pystreammcp_query" || name === "pystreammcp_discover";
}

export function boundOperation(operation: Operation, search: SearchBounds): Operation {
  if (!readsSources(operation)) return operation;
  return { ...operation, run: async (args, call) => operation.run(args, { ...call, ...(await search()) }) };
}
