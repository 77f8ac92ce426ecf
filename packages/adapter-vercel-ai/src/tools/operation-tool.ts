import type { ContentBlock, ToolResult } from "@pystreammcp/core";
import { resultText } from "@pystreammcp/core/internal/calls";
import { type Operation, withinBudget } from "@pystreammcp/core/internal/operations";
import { jsonSchema, type Tool } from "ai";
import type { ToolOutput } from "../sdk-types.ts";

/** What one of PyStreamMCP's own tools returns. It is plain JSON, so it survives in UI messages. */
export interface OperationOutput {
  /** What the model reads. */
  text: string;
  /** For the application: token counts, citations, or an error's `code` and `message`. */
  data: Record<string, unknown>;
  isError: boolean;
  /** For a call of a provider's tool: its fitted result, with images and other media. */
  toolResult?: ToolResult;
}

export type OperationTool = Tool<Record<string, unknown>, OperationOutput>;

export function operationTool(
  operation: Pick<Operation, "description" | "inputSchema" | "run">,
  scope: string | undefined,
  /** For an operation that takes `max_tokens`: the most that a call gets. */
  maxTokens?: number,
): OperationTool {
  return {
    description: operation.description,
    // The operation validates, so that a model reads the same errors here as over MCP.
    inputSchema: jsonSchema(operation.inputSchema),
    execute: (input, { abortSignal }) => operation.run(withinBudget(input, maxTokens), { scope, signal: abortSignal }),
    toModelOutput: ({ output }) => toModelOutput(output),
  };
}

function toModelOutput({ text, isError, toolResult }: OperationOutput): ToolOutput {
  if (isError) return { type: "error-text", value: text };
  const parts = toolResult?.content.map(toContentPart) ?? [];
  return parts.some(({ type }) => type === "file") ? { type: "content", value: parts } : { type: "text", value: text };
}

function toContentPart(block: ContentBlock) {
  const file = (data: string, mediaType = "application/octet-stream") =>
    ({ type: "file", data: { type: "data", data }, mediaType }) as const;
  if (block.type === "image" || block.type === "audio") return file(block.data, block.mimeType);
  if (block.type === "resource" && "blob" in block.resource) return file(block.resource.blob, block.resource.mimeType);
  return { type: "text", text: resultText({ content: [block] }) } as const;
}
