import { existsSync } from "node:fs";
import type { AgentOptions } from "@pystreammcp/core";
import { printWarnings } from "../support/output.ts";

const MOST_WARNINGS = 10;

/** The figures in the config's `catalog`. A folder that is not there yet gives none: an export is about to make it. */
export async function catalogPriors(folder: string, cwd: string): Promise<AgentOptions["priors"]> {
  if (!existsSync(folder)) {
    printWarnings([{ message: `The catalog "${folder}" does not exist. pystreammcp okf export writes it.` }]);
    return undefined;
  }
  const { readOkfCatalog } = await import("@pystreammcp/local/okf");
  const { priors, warnings } = await readOkfCatalog(folder, { cwd });
  printWarnings(warnings.slice(0, MOST_WARNINGS));
  if (warnings.length > MOST_WARNINGS) printWarnings([{ message: "pystreammcp okf check lists the other faults." }]);
  return priors;
}
