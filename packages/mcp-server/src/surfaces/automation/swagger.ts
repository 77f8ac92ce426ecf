import * as z from "zod";

/** The keywords that Swagger 2 shares with OpenAPI 3.1. Parsing drops the rest, which the server still enforces. */
const sharedSchema = z.object({
  type: z.string(),
  description: z.string().optional(),
  enum: z.array(z.unknown()).optional(),
  required: z.array(z.string()).optional(),
  minimum: z.number().optional(),
  // Every integer has the largest safe one as its bound, which says nothing and overflows a 32-bit field.
  maximum: z.int32().optional().catch(undefined),
  minLength: z.number().optional(),
  maxLength: z.number().optional(),
  maxItems: z.number().optional(),
  get items() {
    return sharedSchema.optional();
  },
  get properties() {
    return z.record(z.string(), sharedSchema).optional();
  },
});

const json = z.object({ content: z.object({ "application/json": z.object({ schema: sharedSchema }) }) });
const described = z.object({ description: z.string() });

const postOperation = z.object({
  operationId: z.string(),
  summary: z.string(),
  requestBody: json,
  responses: z.object({ 200: json.extend(described.shape) }).catchall(described),
});

interface OpenApi {
  info: { title: string; version: string; description: string };
  paths: Record<string, Record<string, unknown>>;
  components: { securitySchemes: { apiKey: object } };
}

/** The Swagger 2 form of an OpenAPI document whose operations all post JSON. */
export function toSwagger({ info: { title, version, description }, paths, components }: OpenApi, base?: URL) {
  return {
    swagger: "2.0" as const,
    info: { title, version, description },
    ...(base && {
      host: base.host,
      basePath: base.pathname.replace(/(?<=.)\/$/, ""),
      schemes: [base.protocol.slice(0, -1)],
    }),
    consumes: ["application/json"],
    produces: ["application/json"],
    // Power Automate takes only the first, and Swagger 2 has no word for a Bearer token.
    securityDefinitions: { apiKey: { ...components.securitySchemes.apiKey, description: "A key of the server." } },
    security: [{ apiKey: [] }],
    paths: mapValues(paths, ({ post }) => ({ post: operationOf(postOperation.parse(post)) })),
  };
}

function operationOf({ operationId, summary, requestBody, responses }: z.output<typeof postOperation>) {
  return {
    operationId,
    summary,
    description: `${summary}.`,
    parameters: [{ name: "body", in: "body", required: true, schema: schemaIn(requestBody) }],
    responses: { ...responses, 200: { description: responses[200].description, schema: schemaIn(responses[200]) } },
  };
}

function schemaIn({ content }: z.output<typeof json>): object {
  return labelled(content["application/json"].schema);
}

/** A flow's designer shows a field by its `x-ms-summary`. */
function labelled({ items, properties, ...schema }: z.output<typeof sharedSchema>): object {
  return {
    ...schema,
    items: items && labelled(items),
    properties:
      properties && mapValues(properties, (field, name) => ({ ...labelled(field), "x-ms-summary": titleOf(name) })),
  };
}

function titleOf(name: string): string {
  const words = name.split(/_|(?=[A-Z])/);
  return words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(" ");
}

function mapValues<From, To>(record: Record<string, From>, map: (value: From, key: string) => To) {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value, key)]));
}
