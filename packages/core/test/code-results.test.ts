import { expect, it } from "vitest";
import { fitToolText } from "../src/call/fit.ts";
import { Agent } from "../src/index.ts";

const job = (at: number) =>
  `def job_${at}():\n${[1, 2, 3, 4, 5, 6].map((n) => `    step_${n} = ${at === 30 && n === 3 ? "refund" : "work"}(${n})\n`).join("")}`;

it("keeps functions whole in a file of code that a tool read", async () => {
  const text = Array.from({ length: 60 }, (_, at) => job(at)).join("\n");
  const options = { query: "refund", maxTokens: 200 };
  const fitted = await fitToolText(new Agent({ agentId: "test" }), text, { file_path: "jobs.py" }, options);
  const bodies = fitted?.text.split(/^def .*$/m).map((part) => part.split("step_").length - 1);
  expect(fitted?.text).toContain(job(30));
  expect(bodies?.filter((lines) => lines % 6 !== 0)).toEqual([]);
});
