import type { ToolDefinition } from "../discovery/tool-index.ts";
import type { CallOptions } from "../optimize/optimize.ts";

/** One block of a tool's result, as in MCP. */
export type ContentBlock = { _meta?: Record<string, unknown> | undefined } & (
  | { type: "text"; text: string }
  | { type: "image" | "audio"; data: string; mimeType: string }
  | { type: "resource_link"; uri: string; name: string }
  | {
      type: "resource";
      resource: { uri: string; mimeType?: string | undefined } & ({ text: string } | { blob: string });
    }
);

/** What a tool returned, as in MCP. */
export interface ToolResult {
  content: ContentBlock[];
  structuredContent?: unknown;
  /** The tool ran and reports a failure. */
  isError?: boolean | undefined;
  _meta?: Record<string, unknown> | undefined;
}

/** How the results of one tool are fitted. */
export interface ResultPolicy {
  /** The budget, unless the call gives one. Default: the agent's, or 2,000 with a query and 10,000 without. */
  maxTokens?: number | undefined;
  /** The budget of a call that does not say what it wants from the result. Default: `maxTokens`. */
  maxTokensWithoutQuery?: number | undefined;
  /** Results are never cut, even to the agent's `maxTokensCeiling`. */
  passthrough?: boolean | undefined;
  /** When false, originals are not stored, so what is cut cannot be expanded. */
  storeOriginals?: boolean | undefined;
}

export interface ProvidedTool extends ToolDefinition {
  annotations?: { readOnlyHint?: boolean | undefined; idempotentHint?: boolean | undefined } | undefined;
  policy?: ResultPolicy | undefined;
}

export interface ToolProgress {
  progress: number;
  total?: number | undefined;
  message?: string | undefined;
}

/** A user's answer to a tool's question, as in MCP. */
export interface ElicitationAnswer {
  action: "accept" | "decline" | "cancel";
  content?: Record<string, string | number | boolean | string[]> | undefined;
}

export interface ToolCallOptions extends CallOptions {
  /** Must not throw. */
  onProgress?(progress: ToolProgress): void;
  /** Puts a tool's question to the user; `request` is MCP's elicitation parameters. Without it, questions are refused. */
  elicit?(request: Record<string, unknown> & { message: string }): Promise<ElicitationAnswer>;
}

/** Any set of tools that can be listed and called. */
export interface ToolProvider {
  /** Names are unique. Returning the same array for as long as nothing changes saves indexing it again. */
  list(options?: CallOptions): Promise<readonly ProvidedTool[]>;
  /** One listed tool. For a provider that can find it sooner than it can list them all. */
  get?(name: string, options?: CallOptions): Promise<ProvidedTool | undefined>;
  /**
   * A tool that fails gives a result with `isError`. The call rejects with `unknown_tool` for a name that is not
   * listed, with `invalid_argument` for arguments that the tool's schema refuses, and with the signal's reason.
   */
  call(name: string, args: Record<string, unknown>, options?: ToolCallOptions): Promise<ToolResult>;
  /** Short lines for the model on what the list lacks, such as a server that is down. */
  notes?(options?: CallOptions): string[];
}
