// What users depend on, pinned in scripts/surface. After a change that is meant: pnpm update:surface
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { TOOLSET_NAMES } from "../packages/mcp-server/src/config/toolset-names.ts";
import { createProgram } from "../packages/mcp-server/src/surfaces/cli/program.ts";
import { connect } from "../packages/mcp-server/test/clients.ts";
import { startApp } from "../packages/mcp-server/test/http.ts";
import { Sandbox } from "../packages/mcp-server/test/sandbox.ts";
import { listPackages } from "./workspace.ts";

const pin = (file, lines) => expect(`${lines.flat(Infinity).join("\n")}\n`).toMatchFileSnapshot(`surface/${file}`);
const indent = (lines) => lines.flat(Infinity).map((line) => `  ${line}`);

/** The compiler makes a module mark each type that it passes on, so its text tells types from values. */
function exportsOf(file) {
  const statements = readFileSync(file, "utf8").match(/^export (?:(?:type )?\{[^}]*\}|.*)/gm) ?? [];
  return statements.flatMap((statement) => {
    const [, onlyTypes, list] = /^export (type )?\{([^}]*)\}/.exec(statement) ?? [];
    if (list !== undefined) {
      const items = list.replace(/\/\/.*/g, "").match(/\w[^,]*/g) ?? [];
      return items.map((item) => `${onlyTypes || /^type /.test(item) ? "type" : "value"} ${/\w+(?=\s*$)/.exec(item)}`);
    }
    const [, kind, name] = /^export (?:async |abstract )?(type|interface|const|class|function)\*? (\w+)/.exec(
      statement,
    ) ?? [undefined];
    if (!name) throw new Error(`${file} must name what it exports: ${statement}`);
    return `${["type", "interface"].includes(kind) ? "type" : "value"} ${name}`;
  });
}

test("the packages' exports", async () => {
  const entries = listPackages().flatMap(({ folder, manifest }) =>
    Object.entries(manifest.exports)
      .filter(([path]) => !path.startsWith("./internal"))
      .map(([path, target]) => {
        const source = join(folder, target.default.replace("dist", "src").replace(/\.js$/, ".ts"));
        return [manifest.name + path.slice(1), indent([...new Set(exportsOf(source))].sort())];
      }),
  );
  await pin("exports.txt", entries);
});

function describeCommand(command, path) {
  const details = ({ argChoices, defaultValue }) =>
    (argChoices ? ` one of ${argChoices.join("|")}` : "") +
    (defaultValue === undefined ? "" : ` = ${JSON.stringify(defaultValue)}`);
  const argument = (arg) =>
    `${arg.required ? "<" : "["}${arg.name()}${arg.variadic ? "..." : ""}${arg.required ? ">" : "]"}`;
  return [
    [path, ...command.registeredArguments.map(argument)].join(" "),
    indent(command.options.map((option) => option.flags + details(option)).sort()),
    command.commands.map((child) => describeCommand(child, `${path} ${child.name()}`)),
  ];
}

test("the command's arguments and flags", async () => {
  const lines = [];
  const program = await createProgram([]);
  for (const name of program.commands.map((command) => command.name()).sort()) {
    // A command declares its flags only when it is named.
    const { commands } = await createProgram([name]);
    const declared = commands.find((command) => command.name() === name);
    lines.push(describeCommand(declared, `pystreammcp ${name}`));
  }
  await pin("command.txt", [program.name(), indent(program.options.map(({ flags }) => flags)), lines]);
});

/** A line for each field, with all that the schema says of it but prose. `?` marks an optional one. */
function describeSchema(label, schema) {
  const { type = "", properties = {}, required = [], items, anyOf, oneOf, ...rest } = schema;
  const isProse = (key, value) => ["description", "$schema"].includes(key) && typeof value === "string";
  const rules = JSON.stringify(rest, (key, value) => (isProse(key, value) ? undefined : value));
  return [
    [`${label}:`, type, rules === "{}" ? "" : rules].filter(Boolean).join(" "),
    indent([
      Object.entries(properties).map(([key, field]) => describeSchema(required.includes(key) ? key : `${key}?`, field)),
      items ? describeSchema("each", items) : [],
      (anyOf ?? oneOf ?? []).map((choice) => describeSchema("either", choice)),
    ]),
  ];
}

test("the tools' schemas", async () => {
  const { client } = await connect(new Sandbox(), ["--toolsets", TOOLSET_NAMES.join(",")]);
  const { tools } = await client.listTools();
  const lines = tools
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .map(({ name, inputSchema, annotations = {} }) => [
      `${name} ${JSON.stringify(annotations)}`,
      indent(describeSchema("arguments", inputSchema)),
    ]);
  await pin("tools.txt", lines);
});

test("the routes", async () => {
  const { app, request } = await startApp();
  const { paths, components } = (await request("/openapi.json")).json;
  const bodies = (label, { content = {} } = {}) =>
    Object.entries(content).map(([type, { schema = {} }]) => describeSchema(`${label} ${type}`, schema));
  const describeRoute = (route) => {
    const [method, path] = route.split(" ");
    const described = paths[path.replace(/:(\w+)/g, "{$1}")]?.[method.toLowerCase()] ?? {};
    const { parameters = [], requestBody, responses = {} } = described;
    const fields = [
      parameters.map((one) => describeSchema(`${one.in} ${one.name}${one.required ? "" : "?"}`, one.schema)),
      bodies("body", requestBody),
      Object.entries(responses).map(([status, reply]) => (status.startsWith("2") ? bodies(status, reply) : [])),
    ];
    return [route, indent(fields)];
  };
  const routes = new Set(app.routes.map(({ method, path }) => `${method} ${path}`));
  const shared = Object.entries(components?.schemas ?? {}).map(([name, schema]) => describeSchema(name, schema));
  await pin("routes.txt", [[...routes].sort().map(describeRoute), shared]);
});
