import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";
import * as z from "zod";
import { fold, readRows } from "../quality/data.ts";

const OWN = fileURLToPath(new URL("../../commands/", import.meta.url));

/** Below the data folder. */
export const COMMAND_CASES = join("commands", "cases.jsonl");

const caseSchema = z.object({
  id: z.string(),
  command: z.string(),
  exitCode: z.int(),
  kind: z.enum(["diagnostic", "listing"]),
  /** Failures with one cause count as one. The data folder's outputs do not say. */
  failures: z.int().min(0).optional(),
  facts: z.array(z.string().min(1)).min(1),
  output: z.string(),
});

export type CommandCase = z.output<typeof caseSchema>;

/** The facts that `text` does not show. Colour codes are left aside, and white space is folded. */
export function factsMissing(text: string, facts: string[]): string[] {
  const shown = fold(stripVTControlCharacters(text).replaceAll("\u001b(B", ""));
  return facts.filter((fact) => !shown.includes(fold(fact)));
}

function readCases(path: string): CommandCase[] {
  const cases = readRows(path, caseSchema);
  for (const { id, output, facts } of cases) {
    const [absent] = factsMissing(output, facts);
    if (absent !== undefined) throw new Error(`${path}: the output of ${id} does not hold its fact "${absent}".`);
  }
  return cases;
}

export function ownCases(half: "tuning" | "held-out"): CommandCase[] {
  return readCases(join(OWN, `${half}.jsonl`));
}

export function commandHalves(data: string): Record<string, CommandCase[]> {
  return { tuning: [...ownCases("tuning"), ...readCases(join(data, COMMAND_CASES))], "held out": ownCases("held-out") };
}
