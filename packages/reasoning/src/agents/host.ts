import type { Agent, SharedStore, ToolCallOptions, ToolProvider } from "@pystreammcp/core";
import type { Models } from "../models/models.ts";

/** What the tools that list and run agent definitions need from a server or a command. */
export interface AgentHost {
  /** Core's `Agent`, which fits the results of tools. */
  agent: Agent;
  /** Keeps the budgets of tools. */
  store: SharedStore;
  /** The folder of the local agents, which need not exist. Without one there are only the shipped agents. */
  directory: string | undefined;
  models(): Promise<Models>;
  /** Those that the caller may use. An agent's file narrows them further. */
  tools(call: ToolCallOptions): ToolProvider;
  /** Receives the model tokens that a cancelled run used, since it has no result to report them in. */
  onCancelled(modelTokens: number): Promise<void>;
  /** Gives the real path of one that a request named, and throws if it may not be read. */
  resolvePath(path: string): Promise<string>;
}
