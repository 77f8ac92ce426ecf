import { randomUUID } from "node:crypto";
import { link, mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { isRecord, messageOf, PyStreamMCPError } from "@pystreammcp/core/internal";
import { destinationOf, isWithin } from "@pystreammcp/local/internal";
import { stringify } from "yaml";
import { parsePrompt } from "../prompts/parse-prompt.ts";
import { type AgentDefinition, loadAgents } from "./catalog.ts";

export interface NewAgent {
  name: string;
  description: string;
  systemPrompt: string;
  /** Its folder. Default: `custom`. */
  category?: string | undefined;
  tools?: string | readonly string[] | undefined;
  /** Whether its file may be replaced. */
  overwrite?: boolean | undefined;
}

const FILE_NAME = /^[\p{L}\p{N}](?:[\p{L}\p{M}\p{N}._-]{0,62}[\p{L}\p{M}\p{N}])?$/u;
/** Names that the loader skips, and those that Windows keeps for devices. */
const RESERVED = /^(?:readme|node_modules|(?:con|prn|aux|nul|com\d|lpt\d)(?:\..*)?)$/i;

/** Writes `<directory>/<category>/<name>.md`, whole or not at all. */
export async function createAgent(directory: string, given: NewAgent): Promise<AgentDefinition> {
  const { name, description, systemPrompt, category = "custom", overwrite = false } = given;
  requireFileName("name", name);
  requireFileName("category", category);
  if (description.trim() === "" || systemPrompt.trim() === "") {
    throw refusal("An agent needs a description and a system prompt.");
  }
  const path = `${category}/${name}.md`;
  const file = join(resolve(directory), path);
  if (!isWithin(destinationOf(resolve(directory)), destinationOf(file))) {
    throw new PyStreamMCPError("path_outside_roots", `${path} is a link that leads out of the agents folder.`);
  }
  const { agents } = await loadAgents(directory);
  const twin = agents.find((other) => other.source === "local" && other.name.toLowerCase() === name.toLowerCase());
  if (twin && twin.path !== path) throw refusal(`An agent named "${twin.name}" already exists, in ${twin.path}.`);

  const tools = [given.tools ?? []].flat().join(", ").trim();
  // Quoted, a description cannot add a key of its own.
  const fields = stringify(
    { name, description, tools: tools || undefined },
    { lineWidth: 0, defaultStringType: "QUOTE_DOUBLE", defaultKeyType: "PLAIN", doubleQuotedAsJSON: true },
  );
  const text = `---\n${fields}---\n${systemPrompt.trim()}\n`;
  const created = parsePrompt(text, file);
  const draft = join(dirname(file), `.${randomUUID()}`);
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(draft, text);
    // Unlike a rename, a link fails if the file is there, so of two writers at once only one wins.
    await (overwrite ? rename : link)(draft, file);
  } catch (cause) {
    if (isRecord(cause) && cause.code === "EEXIST" && cause.syscall === "link") {
      throw refusal(`${file} already exists. Ask to overwrite it, or choose another name.`);
    }
    throw new PyStreamMCPError("unreadable_file", `${file} cannot be written: ${messageOf(cause)}`, { cause });
  } finally {
    await rm(draft, { force: true }).catch(() => {});
  }
  return { ...created, source: "local", path, category };
}

function requireFileName(what: string, value: string): void {
  if (RESERVED.test(value)) throw refusal(`"${value}" is reserved, and cannot be an agent's ${what}.`);
  if (FILE_NAME.test(value)) return;
  throw refusal(
    `An agent's ${what} must be 1 to 64 letters and digits, with only ".", "_" or "-" between them; ` +
      `got ${JSON.stringify(value.slice(0, 100))}.`,
  );
}

function refusal(message: string): PyStreamMCPError {
  return new PyStreamMCPError("invalid_argument", message);
}
