import type { Agent, CallOptions } from "@pystreammcp/core";
import { PyStreamMCPError } from "@pystreammcp/core/internal";
import { type Candidate, priorOf, toolKey } from "@pystreammcp/core/internal/planning";
import type { Orchestrator } from "../orchestrator.ts";
import type { FederatedTool, ServerStatus } from "../upstreams/types.ts";
import { searchTools } from "./ranking.ts";

export interface ToolCandidate extends Candidate {
  tool: FederatedTool;
  tokens: number;
  latencyMs: number;
  /** Where its size and latency come from. */
  basis: "measured" | "configured" | "assumed";
}

/** Stand-ins for a tool of which nothing is known. */
const ASSUMED = { tokens: 500, latencyMs: 250 };
/** A tool that matches less than this share as well as the best is no substitute for it, however cheap. */
const LEAST_RELEVANCE = 0.4;

/**
 * The tools that could serve a question, with what each is expected to take, and the servers in question: those
 * named, or else those with such a tool. A named server is judged by its own best tool.
 */
export async function toolCandidates(
  { orchestrator, agent }: { orchestrator: Orchestrator; agent: Agent },
  question: string,
  named: readonly string[] = [],
  call: CallOptions = {},
): Promise<{ servers: ServerStatus[]; candidates: ToolCandidate[] }> {
  const { experience } = orchestrator.port;
  const [tools] = await Promise.all([orchestrator.list(call), experience.load()]);
  const all = orchestrator.servers();
  const unknown = named.find((name) => all.every((server) => server.name !== name));
  if (unknown !== undefined) {
    const known = all.map(({ name }) => name).join(", ") || "none";
    throw new PyStreamMCPError("unknown_server", `There is no server "${unknown}". The servers are: ${known}.`);
  }

  const best = new Map<string, number>();
  const candidates = (await searchTools(tools, question)).flatMap(({ tool, score }): ToolCandidate[] => {
    if (named.length > 0 && !named.includes(tool.server)) return [];
    const group = named.length > 0 ? tool.server : "";
    const top = best.get(group) ?? score;
    best.set(group, top);
    if (score < top * LEAST_RELEVANCE) return [];
    const prior = priorOf(agent.priors, tool.server, tool.name);
    const { calls, tokens, latencyMs, ...figures } = experience.estimate(toolKey(tool.name), prior);
    const known = tokens !== undefined && latencyMs !== undefined;
    const basis = !known ? "assumed" : calls > 0 ? "measured" : "configured";
    const sizes = { tokens: tokens ?? ASSUMED.tokens, latencyMs: latencyMs ?? ASSUMED.latencyMs };
    return [{ ...figures, ...sizes, name: tool.name, relevance: score, tool, basis }];
  });
  const involved = new Set(named.length > 0 ? named : candidates.map(({ tool }) => tool.server));
  return { servers: all.filter(({ name }) => involved.has(name)), candidates };
}
