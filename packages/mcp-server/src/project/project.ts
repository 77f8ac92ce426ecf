import { Agent, type SharedStore, SourceRegistry, type ToolProvider } from "@pystreammcp/core";
import { okfSource } from "@pystreammcp/local";
import { fileSourcesOf, GuardedFiles, type ProgressListener } from "../sources/guarded-files.ts";
import { createHost, type Host } from "../sources/host.ts";
import { LazySql } from "../sql/lazy-sql.ts";
import { UsageRecorder } from "../usage/recorder.ts";
import { openStore } from "./open-store.ts";
import { type CommandLine, type ProjectSettings, resolveSettings, type SourceSettings } from "./settings.ts";

/** What a command works on. */
export interface Project extends Host, Pick<ProjectSettings, "typedSource"> {
  usage: UsageRecorder;
  store: SharedStore;
  /** Closes the store and the indexes. */
  close(): Promise<void>;
}

export function openProject(
  settings: ProjectSettings,
  onProgress?: ProgressListener,
  tools?: () => ToolProvider,
): Project {
  const { roots, directory, projectId, typedSource } = settings;
  const registry = new SourceRegistry();
  for (const source of settings.sources) registry.register(localSource(source, directory, onProgress));
  const sql = new LazySql(settings.sql, tools);
  for (const source of sql.sources()) registry.register(source);
  const store = openStore(settings);
  const agent = new Agent({ suggestSql: false, ...settings.agent, sql, registry, store });
  const usage = new UsageRecorder({ store, agent, settings: settings.usage, maxAgeMs: settings.store.maxAgeMs });
  const host = createHost({
    agent,
    roots,
    directory,
    projectId,
    onProgress,
    needsStore: !!settings.redis,
    waitForVectors: !settings.commandLine.serves,
  });
  return {
    ...host,
    store,
    typedSource,
    usage,
    async close() {
      await usage.close();
      await agent.flush();
      await Promise.allSettled(
        [sql, store, host.registrations, ...fileSourcesOf(registry)].map((opened) => opened.close()),
      );
    },
  };
}

export function localSource(settings: SourceSettings, directory: string, onProgress?: ProgressListener) {
  const { files, okf, ...source } = settings;
  if (okf) return { ...okfSource({ name: source.name, path: okf, cwd: directory }), ...source };
  return files ? new GuardedFiles({ ...source, ...files, onProgress }) : source;
}

export async function withProject(
  { onProgress, ...commandLine }: CommandLine & { onProgress?: ProgressListener },
  task: (project: Project) => Promise<void>,
): Promise<void> {
  return withSettings(await resolveSettings(commandLine), onProgress, task);
}

export async function withSettings(
  settings: ProjectSettings,
  onProgress: ProgressListener | undefined,
  task: (project: Project) => Promise<void>,
): Promise<void> {
  const project =
    settings.gateway.sources.length > 0 || settings.sql.sources.some(({ origin }) => "tool" in origin)
      ? (await import("./federated.ts")).openFederatedProject(settings, { onProgress })
      : openProject(settings, onProgress);
  await task(project).finally(project.close);
}
