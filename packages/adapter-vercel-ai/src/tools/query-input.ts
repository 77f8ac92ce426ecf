import { isRecord } from "@pystreammcp/core/internal";
import { type QueryArgument, queryArgumentFor } from "@pystreammcp/core/internal/calls";
import { asSchema, type FlexibleSchema, jsonSchema, type Schema, type Tool } from "ai";

const schemas = new WeakMap<FlexibleSchema, Schema>();

/** Tools are wrapped anew for each request, and converting hundreds of zod schemas each time would show. */
export function inputSchemaOf({ inputSchema }: Pick<Tool, "inputSchema">): Schema {
  const schema = schemas.get(inputSchema) ?? asSchema(inputSchema);
  if (inputSchema) schemas.set(inputSchema, schema);
  return schema;
}

export interface QueryInput {
  /** The tool's schema with the query argument. The tool's own schema still validates all the rest. */
  schema: Schema;
  split: QueryArgument["split"];
}

export function queryInput(tool: Pick<Tool, "inputSchema" | "strict">): QueryInput {
  const own = inputSchemaOf(tool);
  let argument: QueryArgument | undefined;
  const resolve = async () => (argument ??= queryArgumentFor(await own.jsonSchema));

  const toJSONSchema = async () => {
    const { name, inputSchema } = await resolve();
    const { properties, required } = inputSchema;
    if (!tool.strict || !isRecord(properties)) return inputSchema;
    // OpenAI's strict mode refuses a schema with an optional property.
    return { ...inputSchema, required: [...(Array.isArray(required) ? required : []), name] };
  };

  return {
    schema: jsonSchema(toJSONSchema, {
      async validate(input) {
        const { name, split } = await resolve();
        const { args, query } = split(input);
        const result = (await own.validate?.(args)) ?? { success: true, value: args };
        // The query goes back in, because the recorded input is all that `toModelOutput` gets on a later turn.
        if (!result.success || query === undefined || !isPlainObject(result.value)) return result;
        return { success: true, value: { ...result.value, [name]: query } };
      },
    }),
    // `execute` cannot await without hiding a stream of preliminary results. A schema that is still a promise
    // here has validated nothing in this process, and gives the usual name.
    split: (input) => (argument ?? queryArgumentFor(own.jsonSchema)).split(input),
  };
}

/** A schema may transform its input into an instance, which a copy would break. */
function isPlainObject(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && Object.getPrototypeOf(value) === Object.prototype;
}
