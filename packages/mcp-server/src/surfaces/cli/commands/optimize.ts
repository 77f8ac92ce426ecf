import { optimizeOutcome } from "@pystreammcp/core/internal";
import type { Command } from "commander";
import { withApp } from "../../../app/app.ts";
import type { ProjectFlags } from "../../../config/settings.ts";
import { resolveSettings } from "../../../config/settings.ts";
import { type OutputFlags, printExactly, printJson, printSavings, printWarnings } from "../../../support/output.ts";
import { callAsCommand } from "../call-as-command.ts";
import { describeCommand } from "../help.ts";
import { readInput } from "../input.ts";
import { budgetOptions, nonBlank, options } from "../options.ts";

interface OptimizeFlags extends ProjectFlags, OutputFlags {
  query?: string;
}

export function declare(command: Command): void {
  describeCommand(command, {
    details:
      "Fits a text to a token budget and marks each gap. Input that fits comes out unchanged. " +
      "Without --query, the text's shape and what is unusual are kept.",
    flags: [options.query(), ...budgetOptions(), options.agentId(), options.config(), options.json()],
    examples: [
      "pystreammcp optimize server.log --max-tokens 500",
      'kubectl get pods -o json | pystreammcp optimize --query "crash loop"',
    ],
  })
    .argument("[file]", "the file to read (default, or -: stdin)", nonBlank)
    .action(optimize);
}

async function optimize(file: string | undefined, flags: OptimizeFlags): Promise<void> {
  const { query } = flags;
  await withApp(await resolveSettings(flags), async (app) => {
    const { agent } = app.project;
    const input = await readInput(file);
    const { result, data } = await callAsCommand(
      app,
      { name: "pystreammcp_optimize", arguments: { query } },
      async () => {
        const result = await agent.optimize(input.text, { query });
        return { ...(await optimizeOutcome(agent, input.text, result)), result };
      },
    );
    if (flags.json) return printJson(data);
    // Encoding the text again would change UTF-16, and bytes that are not valid UTF-8.
    await printExactly(result.text === input.text ? (input.bytes ?? input.text) : result.text);
    printWarnings(result.warnings);
    printSavings(result);
  });
}
