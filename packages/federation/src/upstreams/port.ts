import type { CallOptions, ToolResult } from "@pystreammcp/core";
import type { Experience } from "@pystreammcp/core/internal/planning";
import type { ServerConfig } from "../config/server-config.ts";
import type { ToolStatistics } from "./tool-statistics.ts";
import type { FederatedCallOptions, FederatedTool, ServerStatus } from "./types.ts";
import type { Upstream } from "./upstream.ts";

/** The public methods of an `Orchestrator` by which routing finds and calls tools. */
export interface ToolAccess {
  list(call?: CallOptions): Promise<readonly FederatedTool[]>;
  get(name: string, call?: CallOptions): Promise<FederatedTool | undefined>;
  call(name: string, args: Record<string, unknown>, call?: FederatedCallOptions): Promise<ToolResult>;
  discover(call?: CallOptions): Promise<ServerStatus[]>;
  servers(): ServerStatus[];
  notes(): string[];
  fallbacksOf(tool: string): string[];
}

/** What routing and events may see of one server. Setting `hold` stops calls to it. */
export type ServerHandle = Pick<Upstream, "name" | "config" | "started" | "error" | "hold" | "rediscover">;

export interface ServerControl {
  all(): ServerHandle[];
  /** Throws `unknown_server`. */
  named(name: string): ServerHandle;
  /** Adds the server and starts it, without waiting for it. */
  add(config: ServerConfig): ServerHandle;
  remove(name: string): Promise<void>;
}

/** All that routing, events and the orchestration tools get from an `Orchestrator`, beyond its public methods. */
export interface OrchestratorPort {
  readonly servers: ServerControl;
  readonly statistics: ToolStatistics;
  readonly experience: Experience;
  /** Aborted when the orchestrator closes. */
  readonly closed: AbortSignal;
}
