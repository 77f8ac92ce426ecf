import { optimizeOutcome } from "@pystreammcp/core/internal";
import { withApp } from "../../app/app.ts";
import type { ProjectSettings } from "../../config/settings.ts";
import { type OutputFlags, printExactly, printJson, printSavings, printWarnings } from "../../support/output.ts";
import { callAsCommand } from "./call-as-command.ts";
import type { Input } from "./input.ts";

/** `optimize` as a call of the project, which stores the original and records the saving. */
export async function callOptimize(
  settings: ProjectSettings,
  input: Input,
  { query, json }: OutputFlags & { query?: string },
): Promise<void> {
  await withApp(settings, async (app) => {
    const { agent } = app.project;
    const { result, data } = await callAsCommand(
      app,
      { name: "pystreammcp_optimize", arguments: { query } },
      async () => {
        const result = await agent.optimize(input.text, { query });
        return { ...(await optimizeOutcome(agent, input.text, result)), result };
      },
    );
    if (json) return printJson(data);
    // Encoding the text again would change UTF-16, and bytes that are not valid UTF-8.
    await printExactly(result.text === input.text ? (input.bytes ?? input.text) : result.text);
    printWarnings(result.warnings);
    printSavings(result);
  });
}
