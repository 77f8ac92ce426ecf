// A server loads this to list its tools, so the AI SDK, YAML and the files wait until one is called.
import { defineOperation, type Operation } from "@pystreammcp/core/internal/operations";
import * as z from "zod";
import type { AgentHost } from "./host.ts";
import { createInput, infoInput, listAllInput, optimizeInput, runInput } from "./inputs.ts";

export type { AgentHost };

const output = z.looseObject({ status: z.literal("success") });
const reads = { output, annotations: { readOnlyHint: true, openWorldHint: false } };
const listings = () => import("./catalog-handlers.ts");

/** The seven agent tools. */
export function agentOperations(host: () => Promise<AgentHost>): Operation[] {
  return [
    defineOperation({
      name: "pystreammcp_agent",
      description: "Run an agent on a task. It works with its own model and tools, and returns only its answer.",
      input: runInput,
      output,
      annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: true },
      callsModel: true,
      handler: async (input, call) => (await import("./run-handler.ts")).run(await host(), input, call),
    }),
    defineOperation({
      name: "pystreammcp_list_agents",
      description: "List the agents that can be run, with what each is for.",
      input: z.object({}),
      ...reads,
      handler: async (_input, call) => (await listings()).list(await host(), call),
    }),
    defineOperation({
      name: "pystreammcp_create_agent",
      description: "Create an agent: save a system prompt and its tools as a Markdown file.",
      input: createInput,
      output,
      annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: false },
      handler: async (input) => (await listings()).create(await host(), input),
    }),
    defineOperation({
      name: "pystreammcp_list_all_agents",
      description: "List the shipped and the local agents by category, with where each comes from.",
      input: listAllInput,
      ...reads,
      handler: async (input, call) => (await listings()).listAll(await host(), input, call),
    }),
    defineOperation({
      name: "pystreammcp_agent_info",
      description: "Show one agent's system prompt, model, tools and budgets.",
      input: infoInput,
      ...reads,
      handler: async ({ name }, call) => (await listings()).info(await host(), name, call),
    }),
    defineOperation({
      name: "pystreammcp_check_conflicts",
      description: "Find agent files that hide one another, by path or by name.",
      input: z.object({}),
      ...reads,
      handler: async (_input, call) => (await listings()).conflicts(await host(), call),
    }),
    defineOperation({
      name: "pystreammcp_optimize_model",
      description:
        "Choose the best configured model for an agent's task, by quality, cost, speed or privacy. Calls none.",
      input: optimizeInput,
      ...reads,
      handler: async (input, call) => (await listings()).chooseModel(await host(), input, call),
    }),
  ];
}
