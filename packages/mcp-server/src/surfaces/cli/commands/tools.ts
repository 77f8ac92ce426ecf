import { countTokens, type ToolDefinition } from "@pystreammcp/core";
import { OperationFailure, ToolCatalog } from "@pystreammcp/core/internal/calls";
import { findToolsOperation } from "@pystreammcp/core/internal/operations";
import type { Command } from "commander";
import { type FederatedProject, openFederatedProject } from "../../../app/federated.ts";
import { gatewayOf } from "../../../app/project-gateway.ts";
import type { ProjectFlags, ProjectSettings } from "../../../config/settings.ts";
import { type OutputFlags, printExactly, printJson, printLine } from "../../../support/output.ts";
import { table } from "../../../support/table.ts";
import { untilStarted } from "../../../support/until-started.ts";
import { UsageError } from "../../../support/usage-error.ts";
import { describeCommand } from "../help.ts";
import { nonBlank, options } from "../options.ts";
import { settingsWithServers, type WaitFlags } from "../servers.ts";

interface ToolsFlags extends ProjectFlags, OutputFlags, WaitFlags {
  limit?: number;
}

const SUMMARY_LENGTH = 70;

export function declare(command: Command): void {
  describeCommand(command, {
    details:
      "Starts the servers and lists their tools, with what their definitions cost in tokens and what the gateway " +
      "costs in their place. With a query, prints the signatures that a model's search would get.",
    flags: [
      options.limit("with a query: how many tools to print (default: 5)"),
      options.maxTokens("with a query: token budget (default: the config's, or 2000)"),
      options.mode(),
      options.toolsets(),
      options.tokenizer(),
      options.wait(),
      options.semantic(),
      options.config(),
      options.json(),
    ],
    examples: ["pystreammcp tools --config ~/.cursor/mcp.json", 'pystreammcp tools "create an issue"'],
  })
    .argument("[query]", "what you want to do, or a tool's name", nonBlank)
    .action(tools);
}

async function tools(query: string | undefined, flags: ToolsFlags): Promise<void> {
  if (query === undefined && (flags.limit ?? flags.maxTokens))
    throw new UsageError("--limit and --max-tokens need a query.");
  const settings = await settingsWithServers(flags);
  const project = openFederatedProject(settings);
  try {
    await untilStarted(project.orchestrator, flags.wait);
    await (query === undefined ? list(project, settings, flags) : search(project, query, flags));
  } finally {
    await project.close();
  }
}

async function search({ agent, tools }: FederatedProject, query: string, { limit, json }: ToolsFlags): Promise<void> {
  const catalog = new ToolCatalog(await tools.list());
  const found = await findToolsOperation(agent, async () => ({ catalog })).run({ query, limit }, {});
  if (found.isError) throw new OperationFailure(found);
  await (json ? printJson(found.data) : printExactly(found.text));
}

async function list(project: FederatedProject, settings: ProjectSettings, { json }: ToolsFlags): Promise<void> {
  const { agent, orchestrator } = project;
  const tokensOf = (text: string) => countTokens(text, agent.budget());
  // Only what a client hands to the model counts: not output schemas, icons or annotations.
  const costOf = ({ name, description, inputSchema }: ToolDefinition) =>
    tokensOf(JSON.stringify({ name, description, inputSchema }));

  const listed = await Promise.all(
    (await orchestrator.list()).map(async (tool) => ({
      name: tool.name,
      server: tool.server,
      description: tool.description ?? "",
      tokens: await costOf({ ...tool, name: tool.originalName }),
    })),
  );
  const servers = orchestrator.servers().map(({ name, status, error }) => {
    const own = listed.filter(({ server }) => server === name);
    return { name, status, error, tools: own.length, tokens: sum(own.map(({ tokens }) => tokens)) };
  });
  const total = { tools: listed.length, tokens: sum(servers.map(({ tokens }) => tokens)) };

  const served = await servedTo(project, settings);
  const tokens = sum(await Promise.all([tokensOf(served.instructions), ...served.tools.map(costOf)]));
  const gateway = { mode: settings.gateway.mode, tools: served.tools.length, tokens };
  if (json) return printJson({ status: "success", tools: listed, servers, total, gateway });

  const toolRows = listed.map(({ name, tokens, description }) => [name, tokens, summaryOf(description)]);
  await printLine(`${table(["tool", "tokens", "description"], toolRows)}\n`);
  await printLine(
    table(
      ["server", "tools", "tokens", "status"],
      [
        ...servers.map(({ name, tools, tokens, status }) => [name, tools, tokens, status]),
        ["all servers", total.tools, total.tokens],
        ["the gateway", gateway.tools, gateway.tokens, `in ${gateway.mode} mode, with its instructions`],
      ],
    ),
  );
}

/** What a client of `pystreammcp mcp` is given. */
async function servedTo(project: FederatedProject, settings: ProjectSettings) {
  const { gateway, instructions } = gatewayOf(settings, async () => project);
  return { instructions, tools: [...(await gateway.ownTools()), ...(await gateway.upstreamTools({}))] };
}

/** A server's text must not steer the terminal. */
function summaryOf(description: string): string {
  const characters = [...description.replace(/[\s\p{Cc}]+/gu, " ").trim()];
  return characters.length > SUMMARY_LENGTH
    ? `${characters.slice(0, SUMMARY_LENGTH - 1).join("")}…`
    : characters.join("");
}

function sum(numbers: number[]): number {
  return numbers.reduce((all, each) => all + each, 0);
}
