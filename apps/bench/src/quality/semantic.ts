import type { Embedder } from "@pystreammcp/core";
import type { Run } from "../benchmark.ts";
import type { Search } from "../peers/search.ts";
import { rememberingEmbedder } from "../remembering.ts";
import { median, percent, type Report, type Table, thousands, times } from "../report.ts";
import { milliseconds } from "../speed/timing.ts";
import { leadWithMargin, mean, percentWithInterval } from "../statistics.ts";
import { loadContextSets, showBudget } from "./context-sets.ts";
import { isTuningHalf, seededDraws } from "./data.ts";
import { HALVES, halves } from "./halves.ts";
import { measureSet } from "./measure.ts";
import { type Models, type Query, readCatalogue, readQueries, SEARCH_SETS, scoreSearch } from "./search-sets.ts";

const EMBEDDER = "Xenova/all-MiniLM-L6-v2";
const RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2";
const [QUESTIONS, TIMED_QUERIES] = [40, 200];
const SCORES = ["lexical", "embedder", "embedder and reranker", "gain of both, points"];

function scoreCells([lexical = [], embedded = [], reranked = []]: number[][]): string[] {
  return [percent(lexical), percent(embedded), percentWithInterval(reranked), leadWithMargin(reranked, lexical)];
}

/** Each timed text is new, so no cache of queries can answer it. The two take turns, and turns at going first. */
async function warmSearchRatio(search: Search, embedder: Embedder, queries: Query[]): Promise<string> {
  const ratios: number[] = [];
  for (const [at, { query }] of queries.entries()) {
    const alone = () => milliseconds(() => embedder.embed([`${query} ${2 * at}`], { kind: "query" }));
    const before = at % 2 === 0 ? await alone() : undefined;
    const searching = await milliseconds(() => search(`${query} ${2 * at + 1}`, 5));
    ratios.push(searching / (before ?? (await alone())));
  }
  return times(median(ratios));
}

async function searchTable(data: string, sample: number, models: Required<Models>): Promise<Table> {
  const rows: Table["rows"] = [];
  const ofTools: { lexical: number[]; scores: number[]; ids: string[] }[] = [];
  for (const set of SEARCH_SETS) {
    console.error(`semantic: ${set.name}`);
    const queries = seededDraws(readQueries(data, set), sample, "search");
    const ids = queries.map(({ id }) => id);
    const { ours } = readCatalogue(data, set);
    const search = ours(models);
    const lexical = await scoreSearch(ours(), queries, set);
    const scores = await scoreSearch(search, queries, set);
    const warm = await warmSearchRatio(search, models.embedder, queries.slice(0, TIMED_QUERIES));
    const cells = [percent(lexical), percentWithInterval(scores), leadWithMargin(scores, lexical)];
    rows.push([set.name, set.measure, thousands(ids.length), ...cells, ...halves(ids, scores), warm]);
    if (set.holds === "tools") ofTools.push({ lexical, scores, ids });
  }
  const overSets = (pick: (set: (typeof ofTools)[number]) => number[]) =>
    percent(ofTools.map(pick).flatMap((scores) => (scores.length > 0 ? [mean(scores)] : [])));
  const half = (tuning: boolean) =>
    overSets(({ scores, ids }) => scores.filter((_, at) => isTuningHalf(ids[at] ?? "") === tuning));
  const means = [overSets(({ lexical }) => lexical), overSets(({ scores }) => scores)];
  rows.push(["mean of the tool sets", "", "", ...means, "", half(true), half(false), ""]);
  const size = sample === Infinity ? "the whole sets" : `a seeded sample of at most ${thousands(sample)} queries a set`;
  return {
    caption: `Sources and tools, on ${size}. Both models are given, but beside an embedder this search does not call the reranker. The last column is the median time of a search once the catalogue is embedded; a request of several sentences is embedded whole and sentence by sentence.`,
    columns: [
      ...["set", "measure", "queries", "lexical", "with models", "gain, points", ...HALVES],
      "warm search, against embedding the query alone",
    ],
    rows,
  };
}

export async function semanticGain(data: string, _scratch: string, { sample }: Run): Promise<Report> {
  // Loaded here, so that the other benchmarks run without the native runtime.
  const { localEmbedder, localReranker } = await import("@pystreammcp/semantic");
  const models = {
    embedder: localEmbedder({ model: EMBEDDER, threads: 1 }),
    reranker: localReranker({ model: RERANKER, threads: 1 }),
  };
  const embedder = rememberingEmbedder(models.embedder);
  const rows: Report["rows"] = [];
  const failures: string[] = [];
  for (const set of loadContextSets(data, sample ?? QUESTIONS)) {
    console.error(`semantic: ${set.name}`);
    const scores: number[][] = [];
    for (const used of [{}, { embedder }, { ...models, embedder }]) {
      for (const outcome of await measureSet(set, [{ method: "quality_first", budget: set.budget }], used)) {
        scores.push(outcome.kept);
        failures.push(...outcome.failures);
      }
    }
    rows.push([set.name, showBudget(set.budget), set.questions.length, ...scoreCells(scores)]);
  }
  return {
    title: "With local models",
    method: `The lexical ranking against the same with \`localEmbedder\` (${EMBEDDER}) and \`localReranker\` (${RERANKER}), on the same questions and one thread. Both models know only English. The reranker is slow, so the questions on texts are a sample, and their lexical figures differ from those on the whole sets. Sources and tools are in the second table.`,
    caption: `Evidence kept, in percent, on a seeded sample of at most ${thousands(sample ?? QUESTIONS)} questions a set.`,
    columns: ["set", "budget", "questions", ...SCORES],
    rows,
    tables: [await searchTable(data, sample ?? Infinity, models)],
    failures,
  };
}
