import { outputText } from "@pystreammcp/core/internal/calls";
import type { UserContent } from "ai";
import type { ToolOutput } from "./sdk-types.ts";

type OutputPart = Extract<ToolOutput, { type: "content" }>["value"][number];
// A prompt allows fewer kinds of part than a tool may return.
type OutputOf<Part> = Exclude<ToolOutput, { type: "content" }> | { type: "content"; value: Part[] };

/** What a user wrote, without attachments. */
export function userText(content: UserContent): string {
  if (typeof content === "string") return content;
  return content.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n");
}

/** The text that a model reads in a tool's output. Images and other media are not part of it. */
export function toolOutputText(output: ToolOutput): string {
  if (output.type === "execution-denied") return output.reason ?? "";
  if (output.type === "content") return output.value.flatMap((part) => partText(part) ?? []).join("\n");
  return outputText(output.value);
}

/** `output` with `text` in place of its own. Media, provider options and the error flag stay. */
export function withText<Part extends OutputPart>(
  output: OutputOf<Part>,
  text: string,
): OutputOf<Part | Extract<OutputPart, { type: "text" }>> {
  if (output.type === "content") {
    const { providerOptions } = output.value.findLast((part) => partText(part) !== undefined) ?? {};
    const media = output.value.filter((part) => partText(part) === undefined);
    return {
      ...output,
      value: [{ type: "text", text, ...(providerOptions && { providerOptions }) }, ...media],
    };
  }
  if (output.type === "execution-denied") return { ...output, reason: text };
  const isError = output.type === "error-text" || output.type === "error-json";
  return isError ? { ...output, type: "error-text", value: text } : { ...output, type: "text", value: text };
}

function partText(part: OutputPart): string | undefined {
  if (part.type === "text") return part.text;
  return part.type === "file" && part.data.type === "text" ? part.data.text : undefined;
}
