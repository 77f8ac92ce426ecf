import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { countTokens, optimize } from "@pystreammcp/core";
import { clearMergeCache } from "gpt-tokenizer/encoding/o200k_base";
import { recount } from "../count.ts";
import { standardPipeline } from "../peers/standard.ts";
import { median, type Report, times } from "../report.ts";
import { speedInputs } from "./inputs.ts";
import { milliseconds, runJob } from "./timing.ts";

const MEGABYTE = 1_000_000;
const MAX_TOKENS = 1000;
const ROUNDS = 9;
const SLOW_ROUNDS = 3;

const METHOD =
  "`optimize` with a question and a budget of 1,000 tokens, which includes counting the whole text. Each time is " +
  "the median ratio of alternating runs. The token count is gpt-tokenizer's. Both sides remember the words that they have " +
  "split, so their caches are emptied before every run, except in the column for a text counted before. No document occurs " +
  "twice in 1 MB; in 10 MB they recur with other numbers and rare words. The standard pipeline is LangChain's " +
  "`RecursiveCharacterTextSplitter` (1000/200) with MiniSearch. Memory is the peak of a process of its own.";

type Work = () => unknown;

/** Our cache belongs to the loaded encoding, which is made anew from its table at the next count. */
function forgetWords(): void {
  clearMergeCache();
  const loaded: unknown = Reflect.get(globalThis, Symbol.for("pystreammcp.encoders"));
  if (!(loaded instanceof Map)) throw new Error("The loaded encodings were not found, so they cannot be emptied.");
  loaded.clear();
}

/** The two alternate, so that a busy moment of the machine falls on both. */
async function ratioOf(work: Work, against: Work, rounds: number, prepare: Work = forgetWords): Promise<string> {
  const ratios: number[] = [];
  for (let round = 0; round < rounds; round++) {
    prepare();
    const baseline = await milliseconds(against);
    prepare();
    ratios.push((await milliseconds(work)) / baseline);
  }
  return times(median(ratios));
}

export async function textScaling(data: string, scratch: string): Promise<Report> {
  await countTokens("Loading the vocabulary is not timed.");
  const rows: Report["rows"] = [];
  for (const { kind, question, make } of speedInputs(data)) {
    const [small, large] = [make(MEGABYTE), make(10 * MEGABYTE)];
    const cutting = (text: string) => () => optimize(text, { query: question, maxTokens: MAX_TOKENS });
    const counting = () => recount(small);
    const path = join(scratch, "input");
    writeFileSync(path, large);
    rows.push([
      kind,
      await ratioOf(cutting(small), counting, ROUNDS),
      await ratioOf(cutting(small), counting, ROUNDS, counting),
      await ratioOf(cutting(small), () => standardPipeline(small, question, MAX_TOKENS), ROUNDS),
      await ratioOf(cutting(large), cutting(small), SLOW_ROUNDS),
      times(runJob("optimize", path, question).addedBytes / statSync(path).size),
    ]);
  }
  const columns = [
    "text",
    "1 MB, against one token count",
    "the same, for a text counted before",
    "1 MB, against the standard pipeline",
    "time, 10 MB against 1 MB",
    "added memory at 10 MB, against the input",
  ];
  return { title: "Speed of optimize", method: METHOD, columns, rows };
}
