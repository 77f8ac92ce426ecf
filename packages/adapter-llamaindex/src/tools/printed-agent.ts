import { Agent, type Tokenizer } from "@pystreammcp/core";
import { resolveBudget } from "@pystreammcp/core/internal";
import { stringifyJSONToMessageContent } from "llamaindex";

/**
 * LlamaIndex prints every tool result as JSON without its quotation marks, so that a string gains a backslash for each
 * quote and line break. This is `agent` with its budgets counted on that print, since that is what the model reads.
 */
export async function printedAgent(agent: Agent): Promise<Agent> {
  const { count } = await resolveBudget(agent.budget());
  return new PrintedAgent(agent, { count: (text) => count(stringifyJSONToMessageContent(text)) });
}

/** The user's agent does the work, so its metrics and its overrides apply. */
class PrintedAgent extends Agent {
  readonly #agent: Agent;
  readonly #tokenizer: Tokenizer;

  constructor(agent: Agent, tokenizer: Tokenizer) {
    const { agentId, optimizationStrategy, maxTokensCeiling, registry, store } = agent;
    super({
      ...agent.models,
      agentId,
      optimizationStrategy,
      maxTokensCeiling,
      registry,
      store,
      ...agent.budget(),
      tokenizer,
    });
    this.#agent = agent;
    this.#tokenizer = tokenizer;
  }

  override query(...[question, options]: Parameters<Agent["query"]>) {
    return this.#agent.query(question, { ...options, tokenizer: this.#tokenizer });
  }

  override optimize(...[text, options]: Parameters<Agent["optimize"]>) {
    return this.#agent.optimize(text, { ...options, tokenizer: this.#tokenizer });
  }

  override expand(...[handle, options]: Parameters<Agent["expand"]>) {
    return this.#agent.expand(handle, { ...options, tokenizer: this.#tokenizer });
  }

  override sql(...[statement, options]: Parameters<Agent["sql"]>) {
    return this.#agent.sql(statement, { ...options, tokenizer: this.#tokenizer });
  }

  override toolBudget(hasQuery: boolean) {
    return this.#agent.toolBudget(hasQuery);
  }
}
