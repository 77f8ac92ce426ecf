import type { ToolProgress } from "@pystreammcp/core";
import { PyStreamMCPError } from "@pystreammcp/core/internal";
import { callTool, lookUp, ToolCatalog, toolArguments } from "@pystreammcp/core/internal/calls";
import { CALL_TOOL, callToolOutput } from "@pystreammcp/core/internal/operations";
import type { Command } from "commander";
import type * as z from "zod";
import { App } from "../../../app/app.ts";
import { type FederatedProject, openFederatedProject } from "../../../app/federated.ts";
import type { ProjectFlags } from "../../../config/settings.ts";
import {
  type OutputFlags,
  printExactly,
  printJson,
  printNote,
  printSavings,
  printWarnings,
} from "../../../support/output.ts";
import { ReportedFailure, UsageError } from "../../../support/usage-error.ts";
import { callAsCommand } from "../call-as-command.ts";
import { describeCommand } from "../help.ts";
import { readInput } from "../input.ts";
import { nonBlank, options } from "../options.ts";
import { settingsWithServers } from "../servers.ts";

interface CallFlags extends ProjectFlags, OutputFlags {
  query?: string;
}

export function declare(command: Command): void {
  describeCommand(command, {
    details:
      "Calls a server's tool as a model would, and prints its result. A long one is fitted to a token budget, " +
      "and the original is kept for expand.",
    flags: [
      options.query("what you want from the result"),
      options.maxTokens("token budget (default: the tool's, or 2000 with --query and 10000 without)"),
      options.strategy(),
      options.tokenizer(),
      options.semantic(),
      options.config(),
      options.json(),
    ],
    examples: [
      "pystreammcp call memory_read_graph",
      'pystreammcp call files_read_text_file \'{"path": "server.log"}\' --query "what failed?"',
    ],
  })
    .argument("<tool>", "its full name, from pystreammcp tools", nonBlank)
    .argument("[arguments]", "a JSON object, or - to read one from stdin")
    .action(call);
}

async function call(name: string, written: string | undefined, flags: CallFlags): Promise<void> {
  const args = parseArguments(written === "-" ? (await readInput("-")).text.trim() : written);
  const { query, maxTokens, json } = flags;
  const settings = await settingsWithServers(flags);
  const app = new App(settings, openFederatedProject(settings));
  const { project } = app;
  try {
    const request = { tool: await find(project, name), arguments: args, query, maxTokens };
    const { text, data, isError, toolResult } = await callAsCommand(
      app,
      { name: CALL_TOOL, target: name, arguments: { query } },
      () => callTool(project.agent, project.tools, request, { onProgress }),
    );
    const fields = callToolOutput.safeParse(data).data ?? { status: isError ? "error" : "success", tool: name };
    if (json) {
      await printJson({
        ...fields,
        text,
        content: toolResult?.content,
        structured_content: toolResult?.structuredContent,
      });
    } else {
      await printExactly(text);
      if ("baseline_tokens" in fields) printCut(fields);
      if (isError) printNote(`error: ${name} reports a failure.`);
    }
    if (isError) throw new ReportedFailure();
  } finally {
    await app.close();
  }
}

function printCut(fields: z.output<typeof callToolOutput>): void {
  const { warnings = [], baseline_tokens = 0, optimized_tokens = 0, cost_reduction_percent = 0 } = fields;
  printWarnings(warnings);
  printSavings({
    baselineTokens: baseline_tokens,
    optimizedTokens: optimized_tokens,
    costReductionPercent: cost_reduction_percent,
  });
}

function parseArguments(written: string | undefined): Record<string, unknown> {
  try {
    return toolArguments(written);
  } catch {
    throw new UsageError(`The arguments must be one JSON object, quoted for the shell: '{"path": "a.txt"}'.`);
  }
}

async function find({ tools }: FederatedProject, name: string) {
  const tool = await lookUp(tools, name);
  if (tool) return tool;
  const { code, message } = await new ToolCatalog(await tools.list()).unknown(name);
  throw new PyStreamMCPError(code, [message, ...(tools.notes?.() ?? [])].join("\n"));
}

function onProgress({ progress, total, message }: ToolProgress): void {
  if (process.stderr.isTTY)
    printNote(`${progress}${total ? `/${total}` : ""} ${message?.replace(/\p{Cc}/gu, " ") ?? ""}`);
}
