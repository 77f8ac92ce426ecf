import { join } from "node:path";
import type { Turn } from "@pystreammcp/core";
import { recount } from "../count.ts";
import { holdsEvidence } from "../quality/data.ts";
import { rememberingEmbedder, rememberingReranker } from "../remembering.ts";
import { writeFolder } from "./documents.ts";
import type { Use } from "./origin.ts";
import type { FolderQuestion } from "./questions.ts";
import type { FolderSet } from "./sets.ts";
import { type Models, openSystem, SYSTEMS, type SystemName } from "./systems.ts";

export const BUDGETS = [500, 2000];
export const FOLLOW_UPS = ["without history", "with history"] as const;

/** What one system returned for one question at one budget. */
export interface Outcome {
  set: string;
  use: Use;
  id: string;
  kind: FolderQuestion["kind"] | (typeof FOLLOW_UPS)[number];
  system: SystemName;
  budget: number;
  tokens: number;
  answered: boolean;
  flagged: boolean;
}

type Trial = Pick<Outcome, "id" | "kind"> & Pick<FolderQuestion, "question" | "evidence"> & { history?: Turn[] };

function trialsOf({ questions, followUps }: FolderSet): Trial[] {
  return [
    ...questions,
    ...followUps.flatMap(({ history, ...asked }): Trial[] => [
      { ...asked, kind: "without history" },
      { ...asked, kind: "with history", history },
    ]),
  ];
}

/** Every system gets the same questions in the same order, so outcomes pair up by position. */
export async function measureFolder(set: FolderSet, scratch: string, given: Models): Promise<Outcome[]> {
  const folder = join(scratch, set.name);
  writeFolder(folder, set.documents);
  const models = { embedder: rememberingEmbedder(given.embedder), reranker: rememberingReranker(given.reranker) };
  const outcomes: Outcome[] = [];
  for (const system of SYSTEMS) {
    const { ask, close } = await openSystem(system, folder, set.documents, models);
    try {
      for (const { id, kind, question, evidence, history } of trialsOf(set)) {
        for (const budget of BUDGETS) {
          const { text, flagged } = await ask(question, budget, history);
          const answered = kind !== "none" && holdsEvidence(text, evidence);
          const tokens = recount(text);
          outcomes.push({ set: set.name, use: set.use, id, kind, system, budget, tokens, answered, flagged });
        }
      }
    } finally {
      await close();
    }
  }
  return outcomes;
}

export function overBudget(outcomes: Outcome[]): string[] {
  return outcomes
    .filter(({ tokens, budget }) => tokens > budget)
    .map(({ system, tokens, budget, set, id }) => `${system} sent ${tokens} tokens of ${budget} on ${set}, ${id}.`);
}
