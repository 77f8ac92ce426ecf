import type { SourceDocument } from "../discovery/source.ts";
import { type ExpandResult, expand } from "../optimize/expand.ts";
import { type OptimizeOptions, optimize } from "../optimize/optimize.ts";
import type { OptimizeResult } from "../optimize/result.ts";
import type { FittedDocuments, FoundDocument } from "../retrieval/documents.ts";
import { type FitDocumentsOptions, fitDocuments, type JudgedDocuments } from "../retrieval/fit-documents.ts";
import { optimizeDocuments } from "../retrieval/optimize-documents.ts";
import type { Store } from "../store/store.ts";
import type { SymbolQuestion } from "../symbols/question.ts";
import { type BudgetOptions, resolveBudget } from "../tokens/budget.ts";

/** A resolved budget holds a function, which cannot be sent to another thread. */
type DocumentOptions = Omit<FitDocumentsOptions, "budget"> & { budget: BudgetOptions };

/** The computations of an agent that take long on a large text. */
export interface Jobs {
  optimize: { input: string; options: OptimizeOptions; result: OptimizeResult };
  expand: {
    input: { handle: string; original: string | undefined };
    options: Parameters<typeof expand>[2] & { store: Store };
    result: ExpandResult;
  };
  fitDocuments: {
    input: FoundDocument[];
    options: DocumentOptions & { symbol?: SymbolQuestion | undefined };
    result: JudgedDocuments;
  };
  optimizeDocuments: {
    input: readonly SourceDocument[];
    options: Omit<DocumentOptions, "notes">;
    result: FittedDocuments;
  };
}

export type JobName = keyof Jobs;

const JOBS: {
  [Name in JobName]: (input: Jobs[Name]["input"], options: Jobs[Name]["options"]) => Promise<Jobs[Name]["result"]>;
} = {
  optimize,
  expand: ({ handle, original }, options) => expand(options.store, handle, options, original),
  fitDocuments: async (found, { symbol, ...given }) => {
    const options = await withBudget(given);
    if (!symbol || !found.some(({ document }) => document.finding)) return fitDocuments(found, options);
    const { answerSymbol } = await import("../symbols/answer-symbol.ts");
    const searched = found.filter(({ document }) => !document.finding);
    return (await answerSymbol(symbol, found, options)) ?? fitDocuments(searched, options);
  },
  optimizeDocuments: async (documents, options) => optimizeDocuments(documents, await withBudget(options)),
};

export function runJob<Name extends JobName>(
  name: Name,
  input: Jobs[Name]["input"],
  options: Jobs[Name]["options"],
): Promise<Jobs[Name]["result"]> {
  return JOBS[name](input, options);
}

async function withBudget<Options extends Pick<DocumentOptions, "budget" | "signal">>(options: Options) {
  const budget = await resolveBudget(options.budget);
  options.signal?.throwIfAborted();
  return { ...options, budget };
}
