import type { Run } from "../benchmark.ts";
import { seededDraws } from "../quality/data.ts";
import { type Report, sum, thousands } from "../report.ts";
import { measureFolder, type Outcome, overBudget } from "./measure.ts";
import { type FolderSet, loadFolderSets } from "./sets.ts";
import { flagTable, followUpTable, kindTable, setTable } from "./tables.ts";

function sampled(set: FolderSet, sample: number | undefined): FolderSet {
  if (sample === undefined) return set;
  const draw = <Row extends { id: string }>(rows: Row[]) => seededDraws(rows, sample, "folders");
  return { ...set, questions: draw(set.questions), followUps: draw(set.followUps) };
}

function describe({ name, credit, documents }: FolderSet): string {
  const bytes = sum(documents.map(({ text }) => Buffer.byteLength(text)));
  return `- ${name}, ${documents.length} files and ${thousands(bytes / 1000)} KB: ${credit}`;
}

export async function folderAnswers(data: string, scratch: string, { sample }: Run): Promise<Report> {
  const sets = loadFolderSets(data);
  // Loaded here, so that the other benchmarks run without the native runtime.
  const { localEmbedder, localReranker } = await import("@pystreammcp/semantic");
  const models = { embedder: localEmbedder({ threads: 1 }), reranker: localReranker({ threads: 1 }) };
  const outcomes: Outcome[] = [];
  for (const set of sets) {
    console.error(`folders: ${set.name}`);
    outcomes.push(...(await measureFolder(sampled(set, sample), scratch, models)));
  }
  const reworded = sum(sets.map((set) => set.reworded));
  return {
    title: "Questions to a folder",
    method: [
      "Each system gets a whole folder of real documentation, a question and a budget. A question is answered if its evidence is in the text that the model would read. Settings may be chosen on the tuning sets, and never on the held-out ones.",
      [
        "- **no model** is `Agent` with `fileSource` and default settings. Its citations and notes count against the budget.",
        `- **with models** adds the default \`localEmbedder\` (${models.embedder.id}) and \`localReranker\` (${models.reranker.id}).`,
        "- **LangChain** is `RecursiveCharacterTextSplitter` (1,000 characters, 200 of overlap) and `MemoryVectorStore` with the same embedder. The nearest chunks are taken in order while they fit, without citations.",
      ].join("\n"),
    ].join("\n\n"),
    ...setTable(outcomes),
    tables: [kindTable(outcomes), flagTable(outcomes), followUpTable(outcomes)].filter(({ rows }) => rows.length > 0),
    notes: [
      `The questions are model-labelled. They were written from file names and headings before the answers were looked up, except ${reworded} that were replaced or reworded with the text in view. The labels may miss a place that answers, so a score is a lower bound. The documents:`,
      sets.map(describe).join("\n"),
    ].join("\n\n"),
    failures: overBudget(outcomes),
  };
}
