import type { Command, Option } from "commander";

interface CommandHelp {
  details: string;
  flags: Option[];
  examples: string[];
}

export function describeCommand(command: Command, { details, flags, examples }: CommandHelp): Command {
  for (const flag of flags) command.addOption(flag);
  return command
    .description(details)
    .addHelpText("after", `\nExamples:\n${examples.map((line) => `  ${line}`).join("\n")}`);
}
