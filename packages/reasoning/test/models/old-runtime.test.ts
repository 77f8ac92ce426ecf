import { expect, test, vi } from "vitest";
import { loadRuntime } from "../../src/models/onnx/runtime.ts";

// The tensors of onnxruntime-common 1.16 have no location.
vi.mock("@huggingface/transformers", () => ({ Tensor: class {} }));

test("a local model that meets an old onnxruntime-common says what to install", async () => {
  await expect(loadRuntime({ name: "./model" })).rejects.toMatchObject({
    code: "model_unavailable",
    message: expect.stringContaining("Install onnxruntime-common@1.30"),
  });
});
