import { readdir, readFile, realpath } from "node:fs/promises";
import { join } from "node:path";
import { PyStreamMCPError } from "@pystreammcp/core/internal";
import { absolutePath } from "../../support/path-pattern.ts";
import { VERSION } from "../../version.ts";
import { NO_MODEL, readStartingModel } from "./model-config.ts";
import { clientEntry, projectFiles } from "./project-files.ts";
import { ownTarballs, readTarballs } from "./tarballs.ts";
import { writeProject } from "./write-project.ts";

export interface ScaffoldOptions {
  /** Of the package, the server and any new folder: up to 64 letters, digits, `-`, `_` and `.`. */
  name: string;
  /** Gets the project itself if it is empty, and a folder `name` otherwise. Default: the working directory. */
  directory?: string;
  /** Makes the folder `name` in an empty directory too. */
  newDir?: boolean;
  /** A config file whose model the project starts with. Its key is never copied. */
  config?: string;
  /** Adds Cursor's server entry and rules. */
  cursor?: boolean;
  /** A folder of packed PyStreamMCP tarballs, which are copied in and depended on. Default: this build's own. */
  packages?: string;
  /** Replaces the project's files where they exist. Other files are left alone. */
  force?: boolean;
  signal?: AbortSignal;
}

export interface ScaffoldResult {
  /** The project's folder, as an absolute path. */
  directory: string;
  /** What was written, by its path in that folder. */
  files: string[];
  /** For a client's `mcpServers`. It works from any working directory, once the project is installed. */
  entry: { command: string; args: string[] };
  warnings: string[];
}

// People start a repository, or write down what they want, before they have a project.
const LEAVES_EMPTY = /^(?:\.git|\.DS_Store|Thumbs\.db|(?:instructions|spec)\.md)$/i;
const RESERVED = /^(?:node_modules$|(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))/i;

/** Why a name cannot be used. One that passes needs no quoting as a path, in a shell, in JSON or in Markdown. */
export function problemWithName(name: string): string | undefined {
  if (typeof name !== "string" || !/^[A-Za-z0-9](?:[\w.-]{0,62}[A-Za-z0-9])?$/.test(name)) {
    return "A name has up to 64 letters, digits, -, _ and ., and starts and ends with a letter or digit. It is not a path.";
  }
  return RESERVED.test(name) ? "npm or Windows reserves that name." : undefined;
}

/** Writes a TypeScript MCP server with an embedded and an external tool. It installs nothing. */
export async function scaffoldServer(options: ScaffoldOptions): Promise<ScaffoldResult> {
  const { name, config, packages, cursor = false, force = false, signal } = options;
  const problem = problemWithName(name);
  if (problem)
    throw new PyStreamMCPError("invalid_argument", `Cannot use the name ${JSON.stringify(name)}. ${problem}`);

  const given = absolutePath(options.directory ?? ".", ".");
  const parent = await realpath(given).catch(() => given);
  const isEmpty = (await readdir(parent).catch(() => [])).every((entry) => LEAVES_EMPTY.test(entry));
  const isProject = !isEmpty && (await isProjectNamed(name, parent));
  const directory = (isEmpty || isProject) && !options.newDir ? parent : join(parent, name);

  const model = config === undefined ? NO_MODEL : await readStartingModel(config);
  const tarballs = packages === undefined ? await ownTarballs(signal) : await readTarballs(absolutePath(packages, "."));
  const files = await projectFiles({ name, directory, model, tarballs, cursor });
  signal?.throwIfAborted();
  await writeProject(directory, files, force);

  const warnings = [...model.warnings];
  if (!tarballs && VERSION === "0.0.0") {
    warnings.push(
      "This build of PyStreamMCP is on no registry, so npm install will fail. " +
        "Run this again with --force --packages <the folder of its packed tarballs>.",
    );
  }
  return { directory, files: [...files.keys()].sort(), entry: clientEntry(directory), warnings };
}

/** A second run in a project that was written in place means that project, and not a copy inside it. */
async function isProjectNamed(name: string, folder: string): Promise<boolean> {
  try {
    const { mcpServers } = JSON.parse(await readFile(join(folder, "mcp.json"), "utf8"));
    return mcpServers[name].args[0] === clientEntry(folder).args[0];
  } catch {
    return false;
  }
}
