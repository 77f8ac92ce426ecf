import type { RegisteredSource } from "@pystreammcp/core";
import { resolvePolicy, untilAborted } from "@pystreammcp/core/internal";
import type { Call } from "../../calls/call.ts";
import type { Runtime } from "../../calls/runtime.ts";
import type { ProjectSettings } from "../../config/settings.ts";
import { GuardedFiles } from "../../features/sources/guarded-files.ts";

/** What a client's sources hold now. */
export interface SourceState {
  /** Differs once any source has changed, joined or left. */
  marks: unknown[];
  /** The shortest time to live of any source. */
  ttlMs: number;
}

/** How long a source may take to tell its version before the question goes ahead without the cache. */
const VERSION_TIMEOUT_MS = 5000;

/** Nothing if any source that could be searched can neither tell when it changed nor has a time to live. */
export async function sourceState(
  { project, settings }: Runtime,
  { options: { scope, signal } }: Call,
): Promise<SourceState | undefined> {
  if ((await project.registrations.load(scope)).length > 0) return undefined;
  const entries = project.agent.registry.listSources({ scope });
  if (!entries.every((entry) => canVouch(entry, settings))) return undefined;

  const deadline = AbortSignal.any([AbortSignal.timeout(VERSION_TIMEOUT_MS), ...(signal ? [signal] : [])]);
  const versionOf = async ({ source }: RegisteredSource) =>
    source instanceof GuardedFiles
      ? source.fingerprint(deadline)
      : ((await source?.version?.({ scope, signal: deadline })) ?? "");
  const versions = await untilAborted(deadline, () => Promise.all(entries.map(versionOf))).catch(() => undefined);
  if (!versions || versions.includes(undefined)) return undefined;

  const marks = entries.map(({ name, description, type, tags, metadata }, at) =>
    JSON.stringify([name, description, type, tags, metadata.registration, versions[at]]),
  );
  const ttlMs = Math.min(...entries.map(({ source }) => source?.ttlMs || Number.POSITIVE_INFINITY));
  // Replicas may have met the registered sources in different orders.
  return { marks: marks.sort(), ttlMs: Number.isFinite(ttlMs) ? Math.min(ttlMs, oldestAllowed(settings)) : ttlMs };
}

function canVouch({ name, source, metadata }: RegisteredSource, { gateway }: ProjectSettings): boolean {
  // A registration's mark is a hash of its content.
  if (!source || source instanceof GuardedFiles || metadata.registration !== undefined) return true;
  if (!source.version && !source.ttlMs) return false;
  // An answer quotes its sources, so it is not kept if a server's text must not be.
  const policies = gateway.servers.flatMap((server) => [server, ...Object.values(server.tools ?? {})]);
  const isUpstream = gateway.sources.some((upstream) => upstream.name === name);
  return !isUpstream || policies.every(({ storeOriginals }) => storeOriginals !== false);
}

function oldestAllowed({ agent }: ProjectSettings): number {
  const { gates, limits } = resolvePolicy(agent);
  return Math.min(...[gates, limits].map(({ maxStalenessMs = Number.POSITIVE_INFINITY }) => maxStalenessMs));
}
