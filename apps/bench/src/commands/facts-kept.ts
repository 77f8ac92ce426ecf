import type { Run } from "../benchmark.ts";
import { recount } from "../count.ts";
import { seededDraws } from "../quality/data.ts";
import { median, percent, type Report, sum, type Table, thousands } from "../report.ts";
import { percentWithInterval } from "../statistics.ts";
import { type CommandCase, commandHalves, factsMissing } from "./cases.ts";
import { commandMethods, type Method } from "./methods.ts";

const DEFAULT_BUDGET = 2000;
const TIGHT_BUDGET = 500;

interface Measured extends CommandCase {
  tokens: number;
  kept: number;
}

/** One method on one half. */
interface Trial {
  half: string;
  method: string;
  usual: Measured[];
  tight: Measured[];
}

async function measure(cases: CommandCase[], method: Method, budget: number): Promise<Measured[]> {
  const measured: Measured[] = [];
  for (const one of cases) {
    const text = await method(one, budget);
    measured.push({ ...one, tokens: recount(text), kept: one.facts.length - factsMissing(text, one.facts).length });
  }
  return measured;
}

function figures(measured: Measured[]): string[] {
  const shares = measured.map(({ kept, facts }) => kept / facts.length);
  const pooled = measured.flatMap(({ kept, facts }) => facts.map((_, at) => Number(at < kept)));
  return [percentWithInterval(shares), percent(pooled), thousands(sum(measured.map(({ tokens }) => tokens)))];
}

function keptTable(caption: string, kind: CommandCase["kind"], trials: Trial[]): Table {
  const ofKind = (measured: Measured[]) => measured.filter((one) => one.kind === kind);
  return {
    caption,
    columns: ["half", "method", "outputs", "kept, %", "pooled, %", "tokens", "kept at 500, %", "pooled, %", "tokens"],
    rows: trials
      .filter(({ usual }) => ofKind(usual).length > 0)
      .map(({ half, method, usual, tight }) => [
        half,
        method,
        ofKind(usual).length,
        ...figures(ofKind(usual)),
        ...figures(ofKind(tight)),
      ]),
  };
}

function costTable(trials: Trial[]): Table {
  const middle = (values: number[]) => (values.length > 0 ? thousands(median(values)) : "");
  return {
    caption:
      "Median tokens of diagnostics at the default budget: for a run that passed, and for each distinct failure of one that failed.",
    columns: ["half", "method", "a passing run", "each of 1 or 2 failures", "each of 3 to 12", "each of more"],
    rows: trials.map(({ half, method, usual }) => {
      const passing = usual.filter(({ kind, exitCode }) => kind === "diagnostic" && exitCode === 0);
      const each = (least: number, most: number) =>
        middle(usual.flatMap(({ tokens, failures: n = 0 }) => (n >= least && n <= most ? [tokens / n] : [])));
      return [half, method, middle(passing.map(({ tokens }) => tokens)), each(1, 2), each(3, 12), each(13, Infinity)];
    }),
  };
}

function overBudget({ half, method, usual, tight }: Trial): string[] {
  const over = (measured: Measured[], budget: number) =>
    measured
      .filter(({ tokens }) => tokens > budget)
      .map(({ id, tokens }) => `${method} sent ${tokens} tokens of ${id} (${half}) at a budget of ${budget}.`);
  return [...over(usual, DEFAULT_BUDGET), ...over(tight, TIGHT_BUDGET)];
}

export async function commandFacts(data: string, _scratch: string, { sample, against }: Run): Promise<Report> {
  const methods = Object.entries(await commandMethods(against));
  const trials: Trial[] = [];
  const sizes: string[] = [];
  for (const [half, all] of Object.entries(commandHalves(data))) {
    const cases = seededDraws(all, sample ?? all.length, "commands");
    sizes.push(
      `${half}, ${cases.length} outputs of ${thousands(sum(cases.map(({ output }) => recount(output))))} tokens`,
    );
    for (const [method, fit] of methods) {
      const usual = await measure(cases, fit, DEFAULT_BUDGET);
      trials.push({ half, method, usual, tight: await measure(cases, fit, TIGHT_BUDGET) });
    }
  }
  return {
    title: "Command output",
    method:
      `What real tools printed, fitted with no question to the default budget of 2,000 tokens and to 500 (${sizes.join("; ")}). ` +
      "The hints are `command` and `exitCode`. Head and tail gives half of the same budget to each end.\n\n" +
      "A fact is a string that a developer needs: a total, or a failure's name, place, message, expected or received value. " +
      "A listing's facts are a spread sample. All are model-labelled. " +
      '"Kept" is the mean of the outputs\' shares, with its 95% interval. "Pooled" counts all facts together, so runs with ' +
      "dozens of failures weigh most, and some of those have more facts than a budget can hold. Tokens are totals.\n\n" +
      "Most outputs come from small generated projects, whose messages are shorter and more regular than a real project's. " +
      "The held-out half also has tools that the tuning half lacks. " +
      "The data folder's outputs count as tuning; some come from copies of zod, express (MIT) and toolz (BSD).",
    ...keptTable("Diagnostics: tests, builds, linters, installs and traces.", "diagnostic", trials),
    tables: [keptTable("Listings: git, files, search hits, YAML and JSON.", "listing", trials), costTable(trials)],
    failures: trials.flatMap(overBudget),
  };
}
