import {
  Adapter,
  type AdapterConfig,
  type DiscoveredSource,
  type OptimizeResult,
  type QueryOptions,
  type QueryResult,
} from "@pystreammcp/core";
import { type FailureOptions, failing, replaying } from "./turns.ts";

type DiscoverOptions = Parameters<Adapter["discover"]>[1];
type FitOptions = Parameters<Adapter["optimize"]>[1];
type MockResult = QueryResult & { context: Record<string, unknown> };

export type MockAdapterCall =
  | { method: "query"; input: string; options: QueryOptions | undefined }
  | { method: "discover"; input: string; options: DiscoverOptions }
  | { method: "optimize"; input: string; options: FitOptions }
  | { method: "getTools" };

export interface MockAdapterOptions {
  /** One for each `query` or `optimize`: a text, or fields to lay over the default result. The last repeats. */
  answers?: readonly (string | Partial<MockResult>)[];
  /** What `discover` finds. Default: "source_1", with a relevance of 0.95. */
  sources?: readonly DiscoveredSource[];
  /** What `getTools` returns. Default: none. */
  tools?: readonly unknown[];
}

const SOURCE: DiscoveredSource = { name: "source_1", type: "mock", score: 0.95, relevance: 0.95, matchedTerms: [] };

/** An `Adapter` with canned results: it searches nothing, and its figures are fixed, not counted. */
export class MockAdapter extends Adapter<unknown[]> {
  readonly framework = "mock";
  readonly calls: MockAdapterCall[] = [];
  protected failIfDue = () => {};
  readonly #options: MockAdapterOptions;
  readonly #nextAnswer: () => string | Partial<MockResult> | undefined;

  constructor(config: AdapterConfig = { agentId: "mock" }, options: MockAdapterOptions = {}) {
    super(config);
    this.#options = options;
    this.#nextAnswer = replaying(options.answers ?? []);
  }

  override async query(text: string, options?: QueryOptions): Promise<MockResult> {
    this.#record({ method: "query", input: text, options });
    const result = this.#nextResult();
    return {
      queryId: "mock-query-1",
      queryText: text,
      searchedFor: text,
      confidence: 1,
      notes: [],
      context: { result: "mock" },
      contexts: [],
      documents: [],
      plan: await this.agent.plan(text, options),
      executionTimeMs: 150.5,
      timestamp: new Date(0).toISOString(),
      ...(options?.metadata && { metadata: options.metadata }),
      ...result,
    };
  }

  override async discover(context: string, options?: DiscoverOptions): Promise<DiscoveredSource[]> {
    this.#record({ method: "discover", input: context, options });
    return structuredClone((this.#options.sources ?? [SOURCE]).slice(0, options?.limit));
  }

  override async optimize(text: string, options?: FitOptions): Promise<OptimizeResult> {
    this.#record({ method: "optimize", input: text, options });
    return this.#nextResult();
  }

  getTools(): unknown[] {
    this.#record({ method: "getTools" });
    return [...(this.#options.tools ?? [])];
  }

  #nextResult(): OptimizeResult {
    const answer = this.#nextAnswer();
    return {
      text: "mock",
      baselineTokens: 1000,
      optimizedTokens: 400,
      costReductionPercent: 60,
      passages: [],
      techniques: [],
      warnings: [],
      ...(typeof answer === "string" ? { text: answer } : answer),
    };
  }

  #record(call: MockAdapterCall): void {
    this.calls.push(call);
    if ("options" in call) call.options?.signal?.throwIfAborted();
    this.failIfDue();
  }
}

/** A `MockAdapter` whose every operation throws `error`. */
export class FailingAdapter extends MockAdapter {
  constructor(config: AdapterConfig, error: unknown, { on, ...options }: MockAdapterOptions & FailureOptions = {}) {
    super(config, options);
    this.failIfDue = failing(error, on);
  }
}
