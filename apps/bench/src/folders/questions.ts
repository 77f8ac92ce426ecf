import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { readRows } from "../quality/data.ts";

/** The kinds of question that have an answer. */
export const ANSWERABLE = ["direct", "paraphrase", "typo", "identifier"] as const;

const asked = { id: z.string(), question: z.string(), evidence: z.array(z.array(z.string()).min(1)) };
const questionSchema = z
  .object({ ...asked, kind: z.enum([...ANSWERABLE, "none"]) })
  .refine(({ kind, evidence }) => (kind === "none") === (evidence.length === 0), {
    message: 'A question has evidence unless its kind is "none".',
  });
const followUpSchema = z.object({ ...asked, history: z.array(z.object({ role: z.string(), content: z.string() })) });

export type FolderQuestion = z.infer<typeof questionSchema>;
export type FollowUp = z.infer<typeof followUpSchema>;

export function readFolderQuestions(folder: string): { questions: FolderQuestion[]; followUps: FollowUp[] } {
  const followUps = join(folder, "followups.jsonl");
  return {
    questions: readRows(join(folder, "questions.jsonl"), questionSchema),
    followUps: existsSync(followUps) ? readRows(followUps, followUpSchema) : [],
  };
}
