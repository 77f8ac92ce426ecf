import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";

export function readRows<Row>(path: string, schema: z.ZodType<Row>): Row[] {
  const lines = readFileSync(path, "utf8")
    .replace(/^\ufeff/, "")
    .split("\n");
  const rows = lines.flatMap((line, at) => {
    try {
      return line.trim() ? [schema.parse(JSON.parse(line))] : [];
    } catch (cause) {
      throw new Error(`${path}, line ${at + 1}: ${cause instanceof z.ZodError ? z.prettifyError(cause) : cause}`);
    }
  });
  if (rows.length === 0) throw new Error(`${path} is empty.`);
  return rows;
}

/** The same `count` rows in every run with this seed. A smaller draw is part of a larger one. */
export function seededDraws<Row extends { id: string }>(rows: Row[], count: number, seed: string): Row[] {
  const keyed = rows.map((row) => ({ row, key: createHash("sha256").update(`${seed}:${row.id}`).digest("hex") }));
  return keyed
    .sort((a, b) => a.key.localeCompare(b.key))
    .slice(0, count)
    .map(({ row }) => row);
}

/** Misses are read, and settings chosen, on the tuning half alone. */
export function isTuningHalf(id: string): boolean {
  return createHash("sha256").update(id).digest().readUInt8() % 2 === 0;
}

export interface Question {
  id: string;
  question: string;
  context: string;
  /** Kept if, for every inner list, one of its strings is in the output. */
  evidence: string[][];
}

export const documentSchema = z.object({ id: z.string(), text: z.string() });
const questionSchema = z.object({
  id: z.string(),
  question: z.string(),
  documents: z.array(z.string()),
  evidence: z.array(z.array(z.string())),
});

export function readDocuments(data: string, set: string): Map<string, string> {
  const rows = readRows(join(data, "context", set, "documents.jsonl"), documentSchema);
  return new Map(rows.map(({ id, text }) => [id, text]));
}

export function readQuestions(data: string, set: string): Question[] {
  const texts = readDocuments(data, set);
  const path = join(data, "context", set, "questions.jsonl");
  return readRows(path, questionSchema).map(({ documents, ...row }) => {
    const unknown = documents.find((id) => !texts.has(id));
    if (unknown !== undefined) throw new Error(`${path}: question ${row.id} names an unknown document, ${unknown}.`);
    return { ...row, context: documents.map((id) => texts.get(id)).join("\n\n") };
  });
}

export function fold(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

export function holdsEvidence(output: string, evidence: string[][]): boolean {
  const folded = fold(output);
  return evidence.every((group) => group.some((text) => folded.includes(fold(text))));
}
