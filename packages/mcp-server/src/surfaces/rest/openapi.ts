import * as z from "zod";
import { VERSION } from "../../version.ts";
import { errorReply } from "../http/errors.ts";
import type { RouteDescription } from "./route.ts";

const JSON_TYPE = "application/json";

const KEY_SCHEMES = {
  bearer: { type: "http", scheme: "bearer", description: "An API key. Not needed on loopback if none is configured." },
  apiKey: { type: "apiKey", in: "header", name: "X-API-Key", description: "The same key, in a header of its own." },
};

/** The OpenAPI 3.1 document of these routes. */
export function openApiDocument(routes: readonly RouteDescription[]) {
  const paths: Record<string, Record<string, unknown>> = {};
  for (const route of routes)
    paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: describe(route) };
  const credentials = routes.flatMap(({ credential }) => credential ?? []);
  const ownSchemes = credentials.map(({ header, description }) => [
    header,
    { type: "apiKey", in: "header", name: header, description },
  ]);
  return {
    openapi: "3.1.0",
    info: {
      title: "PyStreamMCP",
      version: VERSION,
      description: "Finds what an agent needs in its sources and tools, and hands it over within a token budget.",
      license: { name: "Apache-2.0", identifier: "Apache-2.0" },
    },
    // Relative to the document, so that it holds behind a proxy and under a prefix.
    servers: [{ url: "." }],
    security: Object.keys(KEY_SCHEMES).map((scheme) => ({ [scheme]: [] })),
    tags: [...new Set(routes.map(({ tag }) => tag))].map((name) => ({ name })),
    paths,
    components: {
      securitySchemes: { ...KEY_SCHEMES, ...Object.fromEntries(ownSchemes) },
      schemas: { Error: schemaOf(errorReply, "output") },
    },
  };
}

function describe(route: RouteDescription) {
  const { id, summary, tag, access, credential, params, query, body, reply, streams, example = {} } = route;
  const parameters = [...parametersOf("path", params, example.params), ...parametersOf("query", query, example.query)];
  const success = streams
    ? { description: "Events, whose data is JSON.", content: { "text/event-stream": { schema: eventsOf(reply) } } }
    : { description: "Success.", content: { [JSON_TYPE]: { schema: schemaOf(reply, "output") } } };
  return {
    operationId: id,
    summary,
    tags: [tag],
    ...(access === "admin" && { description: "Needs an admin key." }),
    ...(access === "self" && { security: credential ? [{ [credential.header]: [] }] : [] }),
    ...(parameters.length > 0 && { parameters }),
    ...(body && {
      requestBody: {
        required: true,
        content: { [JSON_TYPE]: { schema: schemaOf(body, "input"), example: example.body } },
      },
    }),
    responses: { 200: success, ...errorsOf(route) },
  };
}

function errorsOf({ params, query, body, access, credential, invalidStatus = 422 }: RouteDescription) {
  const error = (description: string) => ({
    description,
    content: { [JSON_TYPE]: { schema: { $ref: "#/components/schemas/Error" } } },
  });
  const retry = { headers: { "Retry-After": { description: "Seconds to wait.", schema: { type: "integer" } } } };
  return {
    ...((params || query || body) && { [invalidStatus]: error("The request is malformed, or a field is invalid.") }),
    ...((access !== "self" || credential) && { 401: error("The credential is missing or wrong.") }),
    ...(body && { 413: error("The body is too large.") }),
    ...(body && access !== "self" && { 429: { ...error("A limit or a quota is used up."), ...retry } }),
    default: error("Any other failure. `code` names it."),
  };
}

function parametersOf(location: "path" | "query", object?: z.ZodObject, examples: Record<string, unknown> = {}) {
  if (!object) return [];
  const { properties = {}, required = [] } = schemaOf(object, "input");
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: location,
    required: location === "path" || required.includes(name),
    schema,
    example: examples[name],
  }));
}

/** OpenAPI 3.1 has no word for the items of a stream, so the schema of each event's data is an extension. */
function eventsOf(data: z.ZodType) {
  return { type: "string", "x-event-data": schemaOf(data, "output") };
}

function schemaOf(schema: z.ZodType, io: "input" | "output") {
  const { $schema, ...described } = z.toJSONSchema(schema, {
    io,
    unrepresentable: "any",
    override({ jsonSchema }) {
      // A reply may gain fields, which a generated client must not refuse.
      if (io === "output" && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
    },
  });
  return described;
}
