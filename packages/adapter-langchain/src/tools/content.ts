import { type ContentBlock, ToolMessage } from "@langchain/core/messages";
import { isRecord } from "@pystreammcp/core/internal";
import { outputText } from "@pystreammcp/core/internal/calls";

const MEDIA = /^(input_)?(image|image_url|audio|video|media|computer_screenshot)$/;
const FILE = /^(input_)?(file|document)$/;
const FILE_FIELDS = [
  "data",
  "file",
  "fileId",
  "file_id",
  "file_data",
  "mimeType",
  "mime_type",
  "source",
  "source_type",
];

/** LangChain's own test, which a list of records that each have a `type` passes too. */
export function isBlocks(value: unknown): value is ContentBlock[] {
  return Array.isArray(value) && value.length > 0 && value.every((item) => isRecord(item) && "type" in item);
}

function isMedia(block: ContentBlock): boolean {
  if (block.type === "resource") return isRecord(block.resource) && "blob" in block.resource;
  return MEDIA.test(block.type) || (FILE.test(block.type) && FILE_FIELDS.some((field) => field in block));
}

/** All that the model reads of a message's content or a tool's output, but for its media. */
export function textOf(content: unknown): string {
  if (!isBlocks(content)) return outputText(content);
  const blocks = content.filter((block) => !isMedia(block));
  const texts = blocks.map(({ type, text }) => (type === "text" && typeof text === "string" ? text : undefined));
  // A list of records stays one JSON value, so that it is cut by its structure.
  if (blocks.length > 0 && texts.every((text) => text === undefined)) return outputText(blocks);
  return blocks.map((block, at) => texts[at] ?? outputText(block)).join("\n");
}

/** `text` in place of all that `textOf` read, beside the same media. */
export function withText(content: unknown, text: string): string | ContentBlock[] {
  const media = isBlocks(content) ? content.filter(isMedia) : [];
  return media.length > 0 ? [{ type: "text", text }, ...media] : text;
}

export function copyToolMessage(
  message: ToolMessage,
  changes: Partial<Pick<ToolMessage, "content" | "name" | "status" | "artifact">>,
): ToolMessage {
  const { id, name, content, tool_call_id, status, artifact, metadata, additional_kwargs, response_metadata } = message;
  const fields = { id, name, content, tool_call_id, status, artifact, metadata, additional_kwargs, response_metadata };
  return new ToolMessage({ ...fields, ...changes });
}
