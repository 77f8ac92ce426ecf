import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { localEmbedder, localReranker } from "../src/index.ts";
import { placeOf } from "../src/model-files.ts";
import { loadEncoder } from "../src/runner/encoder.ts";

const embedder = localEmbedder({ threads: 1 });
const reranker = localReranker({ threads: 1 });
const { folder } = placeOf("Xenova/all-MiniLM-L6-v2");
const PASSAGE = { kind: "passage" };
const QUERY = { kind: "query" };

beforeAll(() => Promise.all([embedder.embed(["a"], QUERY), reranker.rerank("a", ["b"], {})]));

function copyOfModel() {
  const copy = mkdtempSync(join(tmpdir(), "pystreammcp-"));
  onTestFinished(() => rmSync(copy, { recursive: true, force: true }));
  cpSync(folder, copy, { recursive: true });
  return copy;
}

test("a question, a rerank and a few passages go ahead of an index, which an abort ends", async () => {
  const stop = new AbortController();
  const texts = Array(100_000).fill("word ".repeat(100));
  const index = embedder.embed(texts, { ...PASSAGE, signal: stop.signal });
  await embedder.embed(["a question"], QUERY);
  await reranker.rerank("a question", ["one", "two"], {});
  await embedder.embed(["one", "two"], PASSAGE);
  stop.abort(new Error("enough"));
  await expect(index).rejects.toThrow("enough");
});

test("an aborted job is dropped, and does not hold up the next", async () => {
  const stop = new AbortController();
  const long = reranker.rerank("a", Array(100_000).fill("word ".repeat(100)), { signal: stop.signal });
  await embedder.embed(["a question"], QUERY);
  stop.abort(new Error("enough"));
  await expect(long).rejects.toThrow("enough");
  expect(await reranker.rerank("a", ["b"], {})).toHaveLength(1);
});

test("a vector has the same bytes alone, in a batch, and on more threads", async () => {
  const text = "The kitchen is cleaned every Friday. ".repeat(10);
  const [alone] = await embedder.embed([text], PASSAGE);
  expect((await embedder.embed(["a", text, "long ".repeat(300)], PASSAGE))[1]).toEqual(alone);
  expect((await localEmbedder({ threads: 2 }).embed([text], PASSAGE))[0]).toEqual(alone);
});

test("prefixes and pooling are applied", async () => {
  const prefixed = localEmbedder({ threads: 1, queryPrefix: "query: ", passagePrefix: "passage: " });
  const [asked, told] = await embedder.embed(["query: rain", "passage: rain"], PASSAGE);
  expect(await prefixed.embed(["rain"], QUERY)).toEqual([asked]);
  expect(await prefixed.embed(["rain"], PASSAGE)).toEqual([told]);
  expect(await localEmbedder({ threads: 1, pooling: "cls" }).embed(["query: rain"], QUERY)).not.toEqual([asked]);
});

test("scores are logits", async () => {
  const texts = ["Paris is the capital of France.", "Bananas are yellow."];
  const [answer, unrelated] = await reranker.rerank("What is the capital of France?", texts, {});
  expect(answer).toBeGreaterThan(5);
  expect(unrelated).toBeLessThan(-5);
});

test("inputs follow the model's length and token types", async () => {
  const encode = await loadEncoder(folder);
  expect(encode("a", "b").token_type_ids).toEqual([0, 0, 0, 1, 1]);
  expect(encode(" ".repeat(20_000) + "word ".repeat(1_000_000))).toEqual(encode("word ".repeat(600)));
  expect(encode("word ".repeat(600)).input_ids).toHaveLength(512);

  const other = copyOfModel();
  writeFileSync(join(other, "config.json"), '{ "type_vocab_size": 1 }');
  writeFileSync(join(other, "tokenizer_config.json"), '{ "model_max_length": 4 }');
  expect((await loadEncoder(other))("a", "b").token_type_ids).toEqual([0, 0, 0, 0]);
});

test.each([
  ["tokenizer.json", (bytes) => bytes.subarray(0, 100), /tokenizer.json is not a JSON object/],
  ["onnx/model_quantized.onnx", (bytes) => bytes.subarray(0, 100), /model_quantized.onnx.*parsing failed/],
  // The second byte is the format's version.
  ["onnx/model_quantized.onnx", (bytes) => bytes.with(1, 99), /newer ONNX format.*overrides/],
])("a bad %s is named, and the next call tries again", async (file, damage, message) => {
  const model = copyOfModel();
  const bytes = readFileSync(join(model, file));
  writeFileSync(join(model, file), damage(bytes));
  const local = localEmbedder({ model, threads: 1 });
  await expect(local.embed(["a"], QUERY)).rejects.toMatchObject({
    code: "model_unavailable",
    message: expect.stringMatching(message),
  });
  writeFileSync(join(model, file), bytes);
  expect(await local.embed(["a"], QUERY)).toEqual(await embedder.embed(["a"], QUERY));
});

test("what is not text is refused", async () => {
  await expect(embedder.embed([1], QUERY)).rejects.toThrow("texts must be an array of strings");
  await expect(reranker.rerank(undefined, ["a"], {})).rejects.toThrow("query must be a string");
});
