import { NO_SERVERS, type ServerConfig } from "@pystreammcp/federation/internal/config";
import { type ProjectFlags, type ProjectSettings, resolveSettings } from "../../config/settings.ts";
import { UsageError } from "../../support/usage-error.ts";

export interface WaitFlags {
  /** Seconds. */
  wait: number;
}

/** The settings for a command that can do nothing without servers. */
export async function settingsWithServers(flags: ProjectFlags): Promise<ProjectSettings> {
  const settings = await resolveSettings(flags);
  if (settings.gateway.servers.length === 0) throw new UsageError(NO_SERVERS);
  return settings;
}

export function serverNamed(servers: ServerConfig[], name: string): ServerConfig {
  const named = servers.find((server) => server.name === name);
  if (named) return named;
  const names = servers.map((server) => server.name).join(", ");
  throw new UsageError(`There is no server "${name}". The servers are: ${names}.`);
}
