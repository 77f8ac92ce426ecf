import type { Model } from "./model.ts";
import type { Task } from "./protocol.ts";

/** A text's vector, or its score as a vector of one. */
export async function perform(model: Model, task: Task, text: string): Promise<Float32Array> {
  if (task.kind === "rerank") {
    const { logits } = await model(task.query, text);
    if (logits?.size !== 1) throw new Error("it is not a cross-encoder with one score. Is it an embedding model?");
    return Float32Array.of(Number(logits.data[0]));
  }
  const { last_hidden_state: tokens } = await model(task.prefix + text);
  const [, count = 0, dimensions = 0] = tokens?.dims ?? [];
  const values = tokens?.data;
  if (!(values instanceof Float32Array)) throw new Error("it is not an embedding model. Is it a reranker?");
  return meanOfRows(values, task.pooling === "cls" ? 1 : count, dimensions);
}

function meanOfRows(values: Float32Array, rows: number, dimensions: number): Float32Array {
  return new Float32Array(dimensions).map((_, column) => {
    let sum = 0;
    for (let row = 0; row < rows; row++) sum += values[row * dimensions + column] ?? 0;
    return sum / rows;
  });
}
