import { PyStreamMCPError } from "@pystreammcp/core";
import { MAX_INPUT_LENGTH } from "@pystreammcp/core/internal";
import { outputText } from "@pystreammcp/core/internal/calls";
import { assertIsJSONValue, isAsyncIterable, type JSONValue, uint8ArrayToBase64 } from "llamaindex";

/** Reads streams and binary data, which LlamaIndex would print as `{}` or as one line for each byte. */
export async function readOutput(output: unknown, signal: AbortSignal | undefined): Promise<unknown> {
  if (output instanceof Blob) return bytesAsText(new Uint8Array(await output.arrayBuffer()), output.type);
  if (output instanceof ArrayBuffer) return bytesAsText(new Uint8Array(output));
  if (output instanceof Uint8Array) return bytesAsText(output);
  if (!isAsyncIterable(output)) return output;

  const chunks: unknown[] = [];
  let size = 0;
  for await (const chunk of output) {
    signal?.throwIfAborted();
    chunks.push(chunk);
    size += Math.max(1, chunk instanceof Uint8Array ? chunk.length : outputText(chunk).length);
    if (size > MAX_INPUT_LENGTH)
      throw new PyStreamMCPError("input_too_large", "The tool ran, but its stream is over the limit of 64 MiB.");
  }
  if (chunks.every((chunk) => typeof chunk === "string")) return chunks.join("");
  return chunks.every((chunk) => chunk instanceof Uint8Array) ? readOutput(new Blob(chunks), signal) : chunks;
}

function bytesAsText(bytes: Uint8Array, type = ""): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return `data:${type || "application/octet-stream"};base64,${uint8ArrayToBase64(bytes)}`;
  }
}

/** Whether LlamaIndex can print all that `text` says of `output`. It refuses null and cycles, and empties a Map. */
export function isPrintable(output: unknown, text: string): output is JSONValue {
  try {
    if (JSON.stringify(output) !== text) return false;
    assertIsJSONValue(output);
    return true;
  } catch {
    return false;
  }
}
