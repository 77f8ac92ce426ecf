import { join } from "node:path";
import type { Benchmark } from "../benchmark.ts";
import { USES } from "../folders/origin.ts";
import { median, sum, type Table, thousands, times } from "../report.ts";
import { BUDGET, LARGE_BUDGET, measureRepository, type Trial } from "./measure.ts";
import { REPOSITORIES } from "./repositories.ts";

const QUESTIONS = 40;

const METHOD = `\`Agent\` and \`fileSource\` are asked "who calls X?" and "where is X defined?" about up to ${QUESTIONS} seeded functions of each repository. Only the text that a model reads is judged. grep has no budget, so each question is asked at the default of ${thousands(BUDGET)} tokens and at ${thousands(LARGE_BUDGET)}. Ratios are of the sums of tokens, in which common names weigh most. The median is that of single questions, at the larger budget.

The ground truth comes from Python's \`ast\`, \`go/ast\`, javac, Oxc for JavaScript and TypeScript, and Universal Ctags for the rest. With ctags, a call is a name before a bracket, outside comments and strings, so a few declarations count as calls. Calls are matched by name, as grep matches them. The misses of the held-out repositories were not read.`;

function cells(trials: Trial[]): (string | number)[] {
  const at = (budget: number) => trials.filter((trial) => trial.budget === budget);
  const wanted = sum(at(BUDGET).map(({ wanted }) => wanted.length));
  const figures = [BUDGET, LARGE_BUDGET].flatMap((budget) => [
    `${(100 - (100 * sum(at(budget).map(({ missed }) => missed.length))) / wanted).toFixed(1)}%`,
    times(sum(at(budget).map(({ tokens }) => tokens)) / sum(at(budget).map(({ grepTokens }) => grepTokens))),
  ]);
  return [
    thousands(wanted),
    ...figures,
    times(median(at(LARGE_BUDGET).map(({ tokens, grepTokens }) => tokens / grepTokens))),
  ];
}

export const symbolAnswers: Benchmark = async (_data, scratch, { sample = QUESTIONS }) => {
  const measured: ({ name: string; use: string } & Record<"calls" | "definitions", Trial[]>)[] = [];
  for (const [at, repository] of REPOSITORIES.entries()) {
    const name = `${repository.package.replace(/.*[/:]/, "")} ${repository.version} (${repository.language})`;
    measured.push({
      name,
      use: repository.use,
      ...(await measureRepository(repository, join(scratch, `${at}.db`), sample)),
    });
  }
  const table = (what: "calls" | "definitions", found: string, caption: string): Table => ({
    caption,
    columns: [
      "repository",
      what,
      ...[BUDGET, LARGE_BUDGET].flatMap((budget) => [`${found} at ${thousands(budget)}`, "tokens"]),
      "median",
    ],
    rows: USES.flatMap((use) => {
      const own = measured.filter((one) => one.use === use);
      return [
        ...own.map((one) => [one.name, ...cells(one[what])]),
        [`**all ${use}**`, ...cells(own.flatMap((one) => one[what]))],
      ];
    }),
  });
  const trials = measured.flatMap(({ calls, definitions }) => [...calls, ...definitions]);
  return {
    title: "Questions about symbols",
    method: METHOD,
    ...table(
      "calls",
      "found",
      "A call is found if the answer gives its file and line. Tokens are against `grep -rnw X`, which finds every call.",
    ),
    tables: [
      table(
        "definitions",
        "whole",
        "Functions whose name is defined once. Tokens are against `grep -rnw X` and then exactly the function's lines, without the comment above it.",
      ),
    ],
    failures: trials.filter(({ tokens, budget }) => tokens > budget).map(({ question }) => `Over budget: ${question}`),
  };
};
