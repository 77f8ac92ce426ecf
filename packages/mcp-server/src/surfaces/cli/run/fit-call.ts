import { optimizeOutcome } from "@pystreammcp/core/internal/operations";
import { hashText, saveOriginal } from "@pystreammcp/core/internal/store";
import { withApp } from "../../../app/app.ts";
import type { ProjectSettings } from "../../../config/settings.ts";
import { printNote, printWarnings } from "../../../support/output.ts";
import { callAsCommand } from "../call-as-command.ts";
import type { Output } from "./transcript.ts";

const NAME = "pystreammcp_run";

export interface Finished {
  label: string;
  output: Output;
  hints: { command: string; exitCode: number };
}

/** Fits the output as a call of the project, which stores it and records the saving. */
export async function fitAsCall(
  settings: ProjectSettings,
  { label, output: { text }, hints }: Finished,
  asked: { query: string | undefined; maxTokens: number | undefined },
): Promise<string> {
  let fitted = text;
  await withApp(settings, async (app) => {
    const { agent } = app.project;
    const call = { name: NAME, target: `${NAME} ${label}`, arguments: { query: asked.query } };
    const { result } = await callAsCommand(app, call, async () => {
      const result = await agent.optimize(text, { ...asked, ...hints });
      return { ...(await optimizeOutcome(agent, text, result)), result };
    });
    printWarnings(result.warnings);
    fitted = result.text;
  });
  return fitted;
}

/** For a command that went on printing after its output had been sent: the budget is spent, so it gets a handle. */
export async function storeLateOutput(settings: ProjectSettings, { text }: Output): Promise<void> {
  await withApp(settings, async ({ project }) => {
    const handle = await hashText(text);
    const failure = await saveOriginal(project.agent.store, undefined, handle, text);
    const where = failure?.message ?? `For all of it: pystreammcp expand ${handle}`;
    printNote(`warning: The command printed more after it was told to stop. ${where}`);
  });
}
