import type { History, Rewrite } from "../conversation/turns.ts";
import type { Filter } from "../discovery/filter.ts";
import type { SourceRegistry } from "../discovery/source-registry.ts";
import type { CallOptions } from "../optimize/optimize.ts";
import type { SyntaxOptions } from "../optimize/parts/part.ts";
import type { OptimizeResult } from "../optimize/result.ts";
import type { Strategy } from "../optimize/strategy.ts";
import type { Figures } from "../planning/figures.ts";
import type { Intent } from "../planning/intents.ts";
import type { Plan } from "../planning/plan.ts";
import type { PlannerOptions } from "../planning/policy.ts";
import type { ModelOptions } from "../ranking/models.ts";
import type { Context, FittedDocument } from "../retrieval/documents.ts";
import type { SqlRunner } from "../sql/runner.ts";
import type { Store } from "../store/store.ts";
import type { BudgetOptions } from "../tokens/budget.ts";
import type { Warning } from "../warnings.ts";
import type { SourceAnswer } from "./ask-source.ts";

export interface AgentOptions extends BudgetOptions, ModelOptions, PlannerOptions, SyntaxOptions {
  agentId: string;
  /** Default: `agentId`. */
  name?: string;
  /**
   * The largest budget that any call gets, whoever asks: a larger `maxTokens`, here or in a call or a tool's policy, is
   * lowered to it. Only a `passthrough` tool's results are exempt. Default: none.
   */
  maxTokensCeiling?: number;
  /** Default "balanced". */
  optimizationStrategy?: Strategy;
  /** Default: a new, empty one. */
  registry?: SourceRegistry;
  /** Holds originals, cached answers and vectors. Default: a bounded store in memory. */
  store?: Store;
  /** Whether to reuse the answers of sources that have a `version` or a `ttlMs`. Default true. */
  enableCaching?: boolean;
  /** Whether to choose sources by their descriptions. When false, all are asked. Default true. */
  enableDiscovery?: boolean;
  /** How long each source may take. Default: the source's own `timeoutMs`, or 5000. */
  timeoutMs?: number;
  /** For queries with a `history`. Default: a follow-up is searched together with the questions before it. */
  rewrite?: Rewrite;
  /** Runs the statements of `agent.sql`, and gives the model the tool `pystreammcp_sql`. */
  sql?: SqlRunner;
  /** Whether the marker of a cut table points to `pystreammcp_sql`. Default: true with `sql`. */
  suggestSql?: boolean;
  /** What one input token costs, for `totalCostSaved`. Default 0.00001. */
  pricePerToken?: number;
  /**
   * A catalogue's figures, by the name of a source, a tool or a tool's server. A source's own fields go before them,
   * and what is measured replaces them little by little.
   */
  priors?: Readonly<Record<string, Figures>>;
}

export interface QueryOptions extends CallOptions, PlannerOptions, Pick<BudgetOptions, "tokenizer"> {
  maxTokens?: number;
  strategy?: Strategy;
  /** Default: worked out from the question. */
  intent?: Intent;
  timeoutMs?: number;
  /** The names of the sources to ask. Default: those that the plan chooses. */
  sources?: readonly string[];
  /** Only documents whose metadata passes are searched. It is an error if a source cannot apply it. */
  filter?: Filter;
  /** The conversation before this question, oldest first. */
  history?: History;
  /** In place of the agent's own. If it returns "", nothing is searched. */
  rewrite?: Rewrite;
  /** Handed back on the result. */
  metadata?: Record<string, unknown>;
}

export interface QueryResult extends OptimizeResult {
  queryId: string;
  queryText: string;
  /** What the sources were asked: the question, its rewriting, or a follow-up after its turns. "" for small talk. */
  searchedFor: string;
  /** How likely it is that `text` holds an answer, from 0 to 1. When it is low, there is a `no_good_match` warning. */
  confidence: number;
  /** The lines at the end of `text` that tell the model what the answer lacks. */
  notes: string[];
  /** The passages with their sources and locations, best first. */
  contexts: Context[];
  /** `text` by document, best first: each one's citation and passages. */
  documents: FittedDocument[];
  /** Expands to the best document that was cut. Each context has the handle of its own. */
  handle?: string;
  plan: Plan;
  executionTimeMs: number;
  /** When the query started, in ISO 8601. */
  timestamp: string;
  metadata?: Record<string, unknown>;
}

export type QueryEvent =
  | { type: "plan"; plan: Plan }
  | { type: "source"; source: string; status: SourceAnswer["status"]; documents: number; warnings: Warning[] }
  | { type: "result"; result: QueryResult };
