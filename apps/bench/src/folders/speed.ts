import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Embedder } from "@pystreammcp/core";
import type { Run } from "../benchmark.ts";
import { vectorStore } from "../peers/vector-store.ts";
import { readDocuments, readQuestions } from "../quality/data.ts";
import { rememberingEmbedder } from "../remembering.ts";
import { median, type Report, thousands, times } from "../report.ts";
import { milliseconds } from "../speed/timing.ts";
import { type Document, writeFolder } from "./documents.ts";
import { folderAgent } from "./folder-agent.ts";
import { numberedNotes, recordingEmbedder, standInEmbedder } from "./speed-inputs.ts";

const [SMALL, LARGE, LARGE_IN_A_TRIAL] = [1000, 100_000, 10_000];
const [WARM_UP, QUESTIONS] = [10, 60];
const [BUDGET, NEAREST] = [2000, 10];
const PILOT_FILES = 200;

type Ask = (question: string) => Promise<unknown>;

/** The index re-reads a file that was written moments before it was indexed; real folders are older than that. */
async function settledFolder(folder: string, documents: Document[]): Promise<string> {
  writeFolder(folder, documents);
  await setTimeout(3000);
  return folder;
}

async function passagesAFile(scratch: string, paragraphs: string[], embedder: Embedder): Promise<number> {
  const folder = join(scratch, "pilot");
  writeFolder(folder, numberedNotes(paragraphs, PILOT_FILES));
  const { source } = folderAgent(folder, `${folder}.db`, {});
  const { passages = 0 } = await source.refresh({ embedder }).finally(() => source.close());
  return passages / PILOT_FILES;
}

/** Each question is new to both. They take turns at going first. */
async function warmRatio(ours: Ask, peer: Ask, questions: string[]): Promise<number> {
  const ratios: number[] = [];
  for (const [at, question] of questions.entries()) {
    const time = (ask: Ask) => milliseconds(() => ask(question));
    const before = at % 2 === 0 ? await time(peer) : undefined;
    ratios.push((await time(ours)) / (before ?? (await time(peer))));
  }
  return median(ratios.slice(WARM_UP));
}

/** `folder` was written by `numberedNotes`. */
async function measure(folder: string, model: Embedder, questions: string[]) {
  const { embedder, take } = recordingEmbedder(model);
  const { source, agent } = folderAgent(folder, `${folder}.db`, { embedder });
  try {
    const indexing = await milliseconds(() => source.refresh());
    const texts = take();
    const remembered = rememberingEmbedder(model);
    const alone = await milliseconds(() => remembered.embed(texts, { kind: "passage" }));
    const store = await vectorStore(texts, remembered);
    const ours: Ask = async (question) => {
      const { contexts, warnings } = await agent.query(question, { maxTokens: BUDGET });
      // An answer that skipped some of the work would be quick.
      const warning = warnings.find(({ code }) => code !== "no_good_match");
      if (warning || contexts.length === 0) throw new Error(warning?.message ?? `Nothing was found for "${question}"`);
    };
    const warm = await warmRatio(ours, (question) => store.similaritySearch(question, NEAREST), questions);
    const edited = join(folder, "0", "0.md");
    writeFileSync(edited, readFileSync(edited, "utf8").replace("Entry 4.", "Entry 4. This sentence is new."));
    const { passages = 0, embedded = 0 } = await source.refresh();
    return { passages: thousands(passages), warm, indexing: indexing / alone, embedded };
  } finally {
    await source.close();
  }
}

export async function folderSpeed(data: string, scratch: string, { sample }: Run): Promise<Report> {
  // Loaded here, so that the other benchmarks run without the native runtime.
  const { localEmbedder } = await import("@pystreammcp/semantic");
  const embedder = localEmbedder({ threads: 1 });
  // This also loads the model, before anything is timed.
  const standIn = await standInEmbedder(embedder);
  const paragraphs = ["hotpotqa", "musique"].flatMap((set) => [...readDocuments(data, set).values()]);
  const asked = new Set(readQuestions(data, "hotpotqa").map(({ question }) => question));
  const questions = [...asked].slice(0, WARM_UP + (sample ?? QUESTIONS));
  const perFile = await passagesAFile(scratch, paragraphs, standIn);
  const folderOf = (passages: number) =>
    settledFolder(join(scratch, `passages-${passages}`), numberedNotes(paragraphs, Math.round(passages / perFile)));
  const small = await measure(await folderOf(SMALL), embedder, questions);
  const large = await measure(await folderOf(sample === undefined ? LARGE : LARGE_IN_A_TRIAL), standIn, questions);
  return {
    title: "Speed on a folder, with an embedder",
    method: `\`Agent\` and \`fileSource\` with the default \`localEmbedder\` (${embedder.id}) on one thread, and no reranker. The files are Markdown made of Wikipedia paragraphs. A warm question is \`agent.query\` at ${thousands(BUDGET)} tokens, which also checks the files, ranks by words, cites and fits the budget. The plain search embeds the question and takes the ${NEAREST} nearest of the same passages from LangChain's \`MemoryVectorStore\`. Their ratio is the median of ${questions.length - WARM_UP} new questions. In the larger folder, the passages' vectors come from a cheap stand-in of the same dimension, made from a hash of the text; the real model embeds the question on both sides. Indexing is timed once.`,
    columns: ["what", "result"],
    rows: [
      ...[small, large].map(({ passages, warm }) => [
        `a warm question on ${passages} passages, against the plain search`,
        times(warm),
      ]),
      [`indexing ${small.passages} passages, against embedding their text alone`, times(small.indexing)],
      ...[small, large].map(({ passages, embedded }) => [
        `passages embedded after a sentence is added to one file, of ${passages}`,
        embedded,
      ]),
    ],
  };
}
