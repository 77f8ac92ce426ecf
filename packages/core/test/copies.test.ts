import { expect, test, vi } from "vitest";

async function loadCopy() {
  vi.resetModules();
  return {
    ...(await import("../src/errors.ts")),
    ...(await import("../src/trace.ts")),
    ...(await import("../src/call/failures.ts")),
    ...(await import("../src/agent/offload.ts")),
    ...(await import("../src/tokens/tokenizer.ts")),
  };
}

const [one, other] = [await loadCopy(), await loadCopy()];

test("two copies of the package know each other's errors", () => {
  expect(one.PyStreamMCPError).not.toBe(other.PyStreamMCPError);
  const error = new other.PyStreamMCPError("cancelled", "Stopped.");
  class Narrower extends one.PyStreamMCPError {}
  expect(error instanceof one.PyStreamMCPError).toBe(true);
  expect(error instanceof Narrower).toBe(false);
  expect(new Narrower("cancelled", "") instanceof Narrower).toBe(true);
  expect(new Error() instanceof one.PyStreamMCPError).toBe(false);

  const outcome = other.failure(error);
  expect(one.failure(new other.OperationFailure(outcome))).toBe(outcome);
});

test("they share the tracer, the threads and the vocabulary", async () => {
  const stages: string[] = [];
  one.setTracer((stage, _facts, run) => {
    stages.push(stage);
    return run();
  });
  await other.traced("fit", {}, async () => {});
  one.setTracer(undefined);
  expect(stages).toEqual(["fit"]);
  expect(one.offloads).toBe(other.offloads);
  expect(await one.loadEncoder("o200k_base")).toBe(await other.loadEncoder("o200k_base"));
});
