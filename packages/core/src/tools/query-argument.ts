import { isRecord } from "../records.ts";

/** The optional argument with which a model says what it wants from a tool's result. */
export interface QueryArgument {
  name: string;
  description: string;
  /** The tool's JSON Schema with the argument added. */
  inputSchema: Record<string, unknown>;
  /** Takes the argument out again, so that the tool never sees it. */
  split(args: unknown): { args: unknown; query: string | undefined };
}

const DESCRIPTION = "What you need from the result. A long result is cut to that.";

/** A tool that does not take an object keeps its schema, and its results are fitted without a query. */
export function queryArgumentFor(inputSchema: unknown): QueryArgument {
  const schema = isRecord(inputSchema) ? inputSchema : { type: "object" };
  const properties = isRecord(schema.properties) ? schema.properties : {};
  let name = "result_query";
  while (name in properties) name += "_";
  const added = { ...properties, [name]: { type: "string", description: DESCRIPTION } };
  return {
    name,
    description: DESCRIPTION,
    inputSchema: schema.type === "object" || schema.properties ? { ...schema, properties: added } : schema,
    split(args) {
      if (!isRecord(args) || !(name in args)) return { args, query: undefined };
      const { [name]: query, ...rest } = args;
      return { args: rest, query: typeof query === "string" && query.trim() !== "" ? query : undefined };
    },
  };
}
