import { raceWithSignal } from "@langchain/core/runnables";
import { PyStreamMCPError } from "@pystreammcp/core";
import { MAX_INPUT_LENGTH } from "@pystreammcp/core/internal";
import { outputText } from "@pystreammcp/core/internal/calls";

export function streamOf(value: unknown): AsyncIterable<unknown> | undefined {
  const body = value instanceof Blob ? value.stream() : value instanceof Response ? value.body : value;
  return isAsyncIterable(body) ? body : undefined;
}

function isAsyncIterable(value: unknown): value is AsyncIterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.asyncIterator in value;
}

/** What a stream returns or, if it returns nothing, all that it yielded. */
export async function readStream(
  stream: AsyncIterable<unknown>,
  signal: AbortSignal | undefined,
  onChunk?: (chunk: unknown) => unknown,
): Promise<unknown> {
  const iterator = stream[Symbol.asyncIterator]();
  const chunks: unknown[] = [];
  try {
    for (let size = 0; size <= MAX_INPUT_LENGTH; ) {
      signal?.throwIfAborted();
      const { done, value } = await raceWithSignal(iterator.next(), signal);
      if (done) return value ?? joined(chunks);
      await onChunk?.(value);
      chunks.push(value);
      size += value instanceof Uint8Array ? value.length : outputText(value).length;
    }
    throw new PyStreamMCPError("input_too_large", `The tool ran, but streamed over ${MAX_INPUT_LENGTH} characters.`);
  } catch (error) {
    // Not awaited: a stream that hangs would hang this too.
    iterator.return?.().catch(() => {});
    throw error;
  }
}

function joined(chunks: unknown[]): unknown {
  if (chunks.every((chunk) => typeof chunk === "string")) return chunks.join("");
  if (!chunks.every((chunk) => chunk instanceof Uint8Array)) return chunks;
  try {
    const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
    return chunks.map((chunk) => decoder.decode(chunk, { stream: true })).join("") + decoder.decode();
  } catch {
    return chunks.flatMap((chunk) => [...chunk]);
  }
}
