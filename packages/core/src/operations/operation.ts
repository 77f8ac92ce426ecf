import * as z from "zod";
import { failure, invalidArguments } from "../call/failures.ts";
import type { Outcome, WireFields } from "../call/outcome.ts";
import type { ToolCallOptions } from "../tools/provider.ts";

/** As in MCP. */
export interface OperationAnnotations {
  readOnlyHint: boolean;
  destructiveHint?: boolean;
  idempotentHint?: boolean;
  openWorldHint?: boolean;
}

/** A JSON Schema in the plain subset that every model provider accepts. */
export interface ObjectSchema {
  type: "object";
  properties: Record<string, Record<string, unknown>>;
  required: string[];
}

/** What a server's cost controls need to know of an operation. */
interface OperationCosts {
  /** It counts against the limit on model calls, and a `model_tokens` field in its result against a quota. */
  callsModel?: boolean;
  /** The argument that holds the question, if the answer depends only on the arguments and the sources. */
  cacheBy?: string;
}

export interface OperationDefinition<Input extends z.ZodObject, Output extends z.ZodType<WireFields>>
  extends OperationCosts {
  name: string;
  description: string;
  input: Input;
  /** What a model is shown in place of `input`, where that is too long or not plain. `input` still validates. */
  shown?: z.ZodObject;
  output: Output;
  annotations: OperationAnnotations;
  /** Without a `text`, the model reads `data` as JSON. May throw. */
  handler(input: z.output<Input>, call: ToolCallOptions): Promise<Partial<Outcome> & { data: z.output<Output> }>;
}

/** One thing that the product does, defined once. MCP tools and the adapters' tools are derived from it. */
export interface Operation extends OperationCosts {
  name: string;
  description: string;
  input: z.ZodObject;
  output: z.ZodType;
  annotations: OperationAnnotations;
  /** The input that a model is shown, as JSON Schema. */
  inputSchema: ObjectSchema;
  /** Validates and runs. Bad arguments and thrown errors come back as a result; only the caller's abort rejects. */
  run(args: unknown, call?: ToolCallOptions): Promise<Outcome>;
}

export function defineOperation<Input extends z.ZodObject, Output extends z.ZodType<WireFields>>({
  handler,
  shown,
  ...definition
}: OperationDefinition<Input, Output>): Operation {
  return {
    ...definition,
    inputSchema: toObjectSchema(shown ?? definition.input),
    async run(args, call = {}) {
      const parsed = definition.input.safeParse(withoutNulls(args ?? {}), { reportInput: true });
      if (!parsed.success) return invalidArguments(definition.name, parsed.error);
      try {
        const outcome = await handler(parsed.data, call);
        const { text = JSON.stringify(outcome.data), isError = outcome.toolResult?.isError ?? false } = outcome;
        return { ...outcome, text, isError };
      } catch (error) {
        call.signal?.throwIfAborted();
        return failure(error);
      }
    },
  };
}

/** Models, and clients in other languages, send null for an argument that they mean to leave out. */
export function withoutNulls(args: unknown): unknown {
  if (typeof args !== "object" || args === null || Array.isArray(args)) return args;
  return Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null));
}

export function toObjectSchema(input: z.ZodObject): ObjectSchema {
  const { properties = {}, required = [] } = z.toJSONSchema(input, {
    io: "input",
    override({ jsonSchema }) {
      // zod spells out the range of safe integers, which costs tokens in every prompt and tells a model nothing.
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  const entries = Object.entries(properties).map(
    ([name, schema]) => [name, typeof schema === "boolean" ? {} : schema] as const,
  );
  return { type: "object", properties: Object.fromEntries(entries), required };
}

/** A whole number, which may also arrive as a string of digits. */
export function wholeNumber(schema: z.ZodNumber) {
  return z.preprocess(
    (value) => (typeof value === "string" && /^\s*-?\d+\s*$/.test(value) ? Number(value) : value),
    schema,
  );
}

export const nonEmptyText = z.string().min(1);
