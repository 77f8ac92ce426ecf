import type { Command } from "commander";
import { type OutputFlags, printJson, printLine } from "../../../support/output.ts";
import { VERSION } from "../../../version.ts";
import { describeCommand } from "../help.ts";
import { options } from "../options.ts";

export function declare(command: Command): void {
  describeCommand(command, {
    details: "Prints the version.",
    flags: [options.json()],
    examples: ["pystreammcp version"],
  }).action(version);
}

function version({ json }: OutputFlags): Promise<void> {
  return json ? printJson({ status: "success", name: "pystreammcp", version: VERSION }) : printLine(VERSION);
}
