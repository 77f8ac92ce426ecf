import { ToolMessage } from "@langchain/core/messages";
import type { ToolRunnableConfig } from "@langchain/core/tools";
import type { Agent } from "@pystreammcp/core";
import { takesBudget, withinBudget } from "@pystreammcp/core/internal/operations";
import { callOptions } from "../config.ts";
import { textOf } from "./content.ts";
import { fitOutput } from "./fit-output.ts";
import { noteBudget } from "./handle-budgets.ts";
import type { OperationTool } from "./operation-tool.ts";
import { override } from "./override.ts";
import { policyFor, type WrapToolsOptions } from "./policy.ts";

/** One of our own tools, held to the `maxTokens` of `options`. Without one, it is the same object. */
export function boundTool(agent: Agent, tool: OperationTool, options: WrapToolsOptions): OperationTool {
  const policy = policyFor(tool.name, options);
  if (policy.passthrough || policy.maxTokens === undefined) return tool;
  const func = async (...[args, run, config]: Parameters<OperationTool["func"]>) => {
    const { toolCall }: ToolRunnableConfig = config ?? {};
    const fit = { ...callOptions(config, options.scope), args, policy, mostTokens: policy.maxTokens };
    if (!takesBudget(tool.schema)) return fitOutput(agent, await tool.func(args, run, config), toolCall?.id, fit);
    const output: unknown = await tool.func(withinBudget(args, policy.maxTokens), run, config);
    await noteBudget(
      agent,
      fit.scope,
      textOf(ToolMessage.isInstance(output) ? output.content : output),
      policy.maxTokens,
    );
    return output;
  };
  return override(tool, { func });
}
