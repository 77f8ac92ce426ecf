import { relative } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { problemWithName, type ScaffoldOptions, scaffoldServer } from "../../../features/scaffold/scaffold-server.ts";
import { counted, type OutputFlags, printJson, printLine, printWarnings } from "../../../support/output.ts";
import { describeCommand } from "../help.ts";
import { nonBlank, options } from "../options.ts";

export function declare(command: Command): void {
  describeCommand(command, {
    details:
      "Writes a TypeScript MCP server with an embedded and an external tool, a prompt, tests that need no key, and " +
      "a client's entry. It goes into the working directory if that is empty, and into ./<name> otherwise.",
    flags: [
      new Option("--new-dir", "make ./<name> in an empty directory too"),
      new Option("-c, --config <file>", "start with this config's model; its key is not copied").argParser(nonBlank),
      new Option("--cursor", "add Cursor's server entry and rules"),
      new Option("--packages <folder>", "depend on the packed PyStreamMCP tarballs in here").argParser(nonBlank),
      new Option("--force", "replace the project's files where they exist"),
      options.json(),
    ],
    examples: ["pystreammcp new orders", "pystreammcp new orders --new-dir --cursor --config pystreammcp.toml"],
  })
    .argument("<name>", "of the package, the server and the folder", checkedName)
    .action(create);
}

function checkedName(name: string): string {
  const problem = problemWithName(name);
  if (problem) throw new InvalidArgumentError(problem);
  return name;
}

async function create(name: string, { json, ...flags }: OutputFlags & Omit<ScaffoldOptions, "name">): Promise<void> {
  const { directory, files, entry, warnings } = await scaffoldServer({ ...flags, name });
  const folder = relative(".", directory);
  // Some shells would search CDPATH for a bare name.
  const steps = [...(folder ? [`cd ./${folder}`] : []), "npm install", "npm test", "cp .env.example .env"];
  if (json) return printJson({ status: "success", directory, files, entry: { [name]: entry }, steps, warnings });

  await printLine(
    [
      `Wrote ${counted(files.length, "file")} to ${directory}. Next:`,
      "",
      ...steps.map((step) => `  ${step}`),
      "",
      `Check the model and its key in .env. Then put this entry, also in mcp.json, under "mcpServers" in your client:`,
      `${JSON.stringify(name)}: ${JSON.stringify(entry, null, 2)}`,
    ].join("\n"),
  );
  printWarnings(warnings.map((message) => ({ message })));
}
