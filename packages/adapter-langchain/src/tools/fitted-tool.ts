import { parseCallbackConfigArg } from "@langchain/core/callbacks/manager";
import { Runnable } from "@langchain/core/runnables";
import { type ClientTool, StructuredTool, type ToolRunnableConfig } from "@langchain/core/tools";
import { toJsonSchema } from "@langchain/core/utils/json_schema";
import { type Agent, type ProvidedTool, PyStreamMCPError } from "@pystreammcp/core";
import { isRecord, messageOf } from "@pystreammcp/core/internal";
import { annotationsOf, fitToolError, type WrappedToolPolicy } from "@pystreammcp/core/internal/adapters";
import { type QueryArgument, queryArgumentFor } from "@pystreammcp/core/internal/calls";
import { callOptions } from "../config.ts";
import { isOwnError, refusalOf } from "./failures.ts";
import { fitOutput } from "./fit-output.ts";
import { noteBudget } from "./handle-budgets.ts";
import { OperationTool } from "./operation-tool.ts";
import { policyFor, type WrapToolsOptions } from "./policy.ts";
import { invokeTool, isToolCall, withWholeOutput } from "./whole-output.ts";

/** A tool's own arguments, and what the model asked of its result. */
export interface CallParts {
  args: unknown;
  query?: string | undefined;
  maxTokens?: number | undefined;
}

/** Another tool, with an argument for what the model wants from its result, and that result fitted. */
export class FittedTool extends StructuredTool {
  readonly name: string;
  readonly description: string;
  readonly schema: Record<string, unknown>;
  /** The tool's own schema, as JSON Schema. */
  readonly inputSchema: Record<string, unknown>;
  /** The tool itself, to be run in place of the one that was given. */
  readonly inner: ClientTool;
  readonly policy: WrappedToolPolicy;
  readonly annotations: ProvidedTool["annotations"];
  protected readonly agent: Agent;
  readonly #scope: string | undefined;
  /** The most that a call can ask for. */
  readonly #mostTokens: number | undefined;
  readonly #argument: QueryArgument;

  constructor(agent: Agent, tool: ClientTool, options: WrapToolsOptions) {
    if (!Runnable.isRunnable(tool) || !tool.schema) {
      const message = "Only a tool that runs in this process can be wrapped. Give a provider's own tools to the agent.";
      throw new PyStreamMCPError("invalid_argument", message);
    }
    const own: Partial<StructuredTool> = "returnDirect" in tool ? tool : {};
    super({ extras: own.extras, metadata: own.metadata });
    const earlier = tool instanceof FittedTool ? tool : undefined;
    this.agent = agent;
    this.name = tool.name;
    this.description = tool.description ?? "";
    this.returnDirect = own.returnDirect ?? false;
    this.inner = earlier?.inner ?? withWholeOutput(tool);
    this.inputSchema = earlier?.inputSchema ?? toJsonSchema(tool.schema);
    this.policy = earlier?.policy ?? {
      passthrough: this.returnDirect || tool instanceof OperationTool,
      ...policyFor(tool.name, options),
    };
    // Our own tools guard their calls themselves.
    this.annotations =
      tool instanceof OperationTool
        ? { readOnlyHint: true }
        : (earlier?.annotations ?? annotationsOf(this.policy, own.metadata));
    this.#mostTokens = options.maxTokens && (policyFor(tool.name, options).maxTokens ?? options.maxTokens);
    this.#scope = (earlier ? earlier.#scope : undefined) ?? options.scope;
    this.#argument = queryArgumentFor(this.inputSchema);
    this.schema = this.policy.passthrough ? this.inputSchema : this.#argument.inputSchema;
  }

  /** Takes our arguments out of a call's. Only the call tool sets a budget, so no schema lists that one. */
  split(given: unknown): CallParts {
    const { args, query } = this.#argument.split(given);
    const key = `${this.#argument.name}_max_tokens`;
    if (!isRecord(args) || !(key in args)) return { args, query };
    const { [key]: maxTokens, ...rest } = args;
    return { args: rest, query, maxTokens: typeof maxTokens === "number" ? maxTokens : undefined };
  }

  /** The reverse of `split`. */
  join(args: Record<string, unknown>, query: string | undefined, maxTokens: number | undefined) {
    const { name } = this.#argument;
    return { ...args, ...(query && { [name]: query }), ...(maxTokens && { [`${name}_max_tokens`]: maxTokens }) };
  }

  /** The same call, asking for at most `most` tokens. */
  lowered<Given>(given: Given, most: number | undefined): Given | Record<string, unknown> {
    const { args, query, maxTokens = 0 } = this.split(given);
    return most !== undefined && maxTokens > most && isRecord(args) ? this.join(args, query, most) : given;
  }

  // The inner tool validates and reports to the callbacks, so a call stays one run with the tool's own defaults.
  override call(...[input, options]: Parameters<StructuredTool["call"]>): ReturnType<StructuredTool["call"]> {
    const config = parseCallbackConfigArg(options);
    return isToolCall(input)
      ? this._call(input.args, undefined, { ...config, toolCall: input })
      : this._call(input, undefined, config);
  }

  protected async _call(given: unknown, _run: undefined, config: ToolRunnableConfig = {}): Promise<unknown> {
    const mostTokens = this.#mostTokens;
    const { args, query, maxTokens } = this.split(this.lowered(given, mostTokens));
    const options = { ...callOptions(config, this.#scope), args, query, maxTokens, mostTokens, policy: this.policy };
    const { toolCall } = config;
    const refusal = await refusalOf(this.agent, this, { ...options, id: toolCall?.id });
    if (refusal) return refusal;
    const input = toolCall ? { ...toolCall, args, type: "tool_call" } : args;
    const output = await invokeTool(this.inner, input, config).catch(async (error: unknown) => {
      const fitted = isOwnError(error) ? await fitToolError(this.agent, error, args, options) : error;
      if (fitted !== error) await noteBudget(this.agent, options.scope, messageOf(fitted), mostTokens);
      throw fitted;
    });
    return fitOutput(this.agent, output, toolCall?.id, options);
  }
}
