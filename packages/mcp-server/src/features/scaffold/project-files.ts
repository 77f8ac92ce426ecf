import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../../version.ts";
import { PROVIDER_PACKAGES, type StartingModel } from "./model-config.ts";
import { OUR_PACKAGES, type Tarballs } from "./tarballs.ts";

const TEMPLATE = new URL("template/", PACKAGE_ROOT);

const COPIED = [
  "tsconfig.json",
  "data/orders.json",
  "prompts/orders.md",
  "src/model.ts",
  "src/server.ts",
  "src/tools.ts",
  "test/tools.test.ts",
];

type Ranges = Record<string, string>;

export interface Plan {
  name: string;
  directory: string;
  model: StartingModel;
  tarballs: Tarballs | undefined;
  cursor: boolean;
}

const read = (file: string) => readFile(new URL(file, TEMPLATE), "utf8");
const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** This command runs on Node 20, but the project does not: there it installs a Node of its own. */
function needsOwnNode(): boolean {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  return major < 22 || (major === 22 && minor < 18) || (major === 23 && minor < 6);
}

/** A desktop client has neither a shell's PATH nor a useful working directory, so both paths are spelled out. */
export function clientEntry(directory: string): { command: string; args: string[] } {
  const command = needsOwnNode() ? join(directory, "node_modules", "node", "bin", "node") : process.execPath;
  return { command, args: [join(directory, "src", "server.ts")] };
}

/** Every file of the project, by its path in it. */
export async function projectFiles(plan: Plan): Promise<Map<string, string | Buffer>> {
  const { name, directory, model, tarballs, cursor } = plan;
  const values: Ranges = { name, provider: model.provider, model: model.model, baseUrl: model.baseUrl };
  const filled = async (file: string) => (await read(file)).replace(/\{\{(\w+)\}\}/g, (all, key) => values[key] ?? all);
  const clientConfig = json({ mcpServers: { [name]: clientEntry(directory) } });

  const files = new Map<string, string | Buffer>([
    ["package.json", json(await manifestOf(plan))],
    ["README.md", await filled("README.md")],
    ["mcp.json", clientConfig],
    // The template keeps these without their dot, which packing tools take for their own settings or for secrets.
    [".gitignore", await read("gitignore")],
    [".env.example", await filled("env.example")],
  ]);
  for (const file of COPIED) files.set(file, await read(file));
  for (const [id, bytes] of tarballs ?? []) files.set(tarballPath(id, bytes), bytes);
  if (cursor) {
    files.set(".cursor/mcp.json", clientConfig).set(".cursor/rules/server.mdc", await read("cursor-rules.mdc"));
  }
  return files;
}

/** Named after its content: under an unchanged name, npm would keep what it installed before. */
function tarballPath(id: string, bytes: Buffer): string {
  return `vendor/pystreammcp-${id}-${createHash("sha256").update(bytes).digest("hex").slice(0, 8)}.tgz`;
}

async function manifestOf({ name, model, tarballs }: Plan): Promise<object> {
  const { providers, ...manifest }: Record<"providers" | "dependencies" | "devDependencies", Ranges> = JSON.parse(
    await read("manifest.json"),
  );
  const { dependencies, devDependencies } = manifest;
  // Each package has its own version. Ours names those that it was released with.
  const own: { version: string; dependencies: Ranges; devDependencies: Ranges } = JSON.parse(
    await read("../package.json"),
  );
  const released: Ranges = { ...own.devDependencies, ...own.dependencies };
  for (const id of OUR_PACKAGES) {
    const bytes = tarballs?.get(id);
    const range = bytes ? `file:${tarballPath(id, bytes)}` : (released[`@pystreammcp/${id}`] ?? `^${own.version}`);
    (id === "testing" ? devDependencies : dependencies)[`@pystreammcp/${id}`] = range;
  }
  // The test's scripted model is OpenAI-compatible, whichever provider is chosen.
  const wanted = [PROVIDER_PACKAGES["openai-compatible"], PROVIDER_PACKAGES[model.provider]];
  for (const [provider, range] of Object.entries(providers))
    if (wanted.includes(provider)) dependencies[provider] = range;
  if (needsOwnNode()) dependencies.node = "^24.0.0";
  const sorted = (ranges: Ranges) => Object.fromEntries(Object.entries(ranges).sort(([a], [b]) => (a < b ? -1 : 1)));
  return {
    name: name.toLowerCase(),
    ...manifest,
    dependencies: sorted(dependencies),
    devDependencies: sorted(devDependencies),
  };
}
