import { Agent, type ModelOptions, SourceRegistry } from "@pystreammcp/core";
import { fileSource } from "@pystreammcp/local";

/** An agent with default settings whose one source is `folder`. Its index is a new file at `indexPath`. */
export function folderAgent(folder: string, indexPath: string, models: ModelOptions) {
  // Citations count against the budget, so they must not hold the scratch folder's path.
  const source = fileSource({ name: "docs", paths: ["."], cwd: folder, indexPath, embedder: models.embedder });
  const registry = new SourceRegistry();
  registry.register(source);
  return { source, agent: new Agent({ agentId: "bench", registry, ...models }) };
}
