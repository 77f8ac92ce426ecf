import { percent, type Table, thousands } from "../report.ts";
import { meanOfSets, percentWithInterval } from "../statistics.ts";
import { BUDGETS, FOLLOW_UPS, type Outcome } from "./measure.ts";
import { USES } from "./origin.ts";
import { ANSWERABLE } from "./questions.ts";
import { OURS, SYSTEMS, type SystemName } from "./systems.ts";

const NOTHING = "–";
const TRIALS = BUDGETS.flatMap((budget) => SYSTEMS.map((system) => ({ budget, system })));
const TRIAL_COLUMNS = TRIALS.map(({ budget, system }) => `${system}, ${thousands(budget)}`);

type Cell = (outcomes: Outcome[]) => string;

const answerable = (outcomes: Outcome[]) => outcomes.filter(({ kind }) => ANSWERABLE.some((known) => known === kind));
const scores = (outcomes: Outcome[]) => outcomes.map(({ answered }) => Number(answered));
const withInterval = (values: number[]) => (values.length > 0 ? percentWithInterval(values) : NOTHING);
const setsOf = (outcomes: Outcome[]) => [...new Set(outcomes.map(({ set }) => set))];
const scoresBySet = (outcomes: Outcome[]) =>
  setsOf(outcomes).map((name) => scores(outcomes.filter(({ set }) => set === name)));

function trial(outcomes: Outcome[], system: SystemName, budget: number): Outcome[] {
  return outcomes.filter((outcome) => outcome.system === system && outcome.budget === budget);
}

/** A row with a cell for each system and budget, or no row if there are no outcomes. */
function rowOf(label: string, outcomes: Outcome[], cell: Cell): Table["rows"] {
  if (outcomes.length === 0) return [];
  const cells = TRIALS.map(({ system, budget }) => cell(trial(outcomes, system, budget)));
  return [[label, outcomes.length / TRIALS.length, ...cells]];
}

/** Rows for the tuning sets, and then for the held-out ones. The two are never mixed. */
function byUse(outcomes: Outcome[], rows: (use: string, outcomes: Outcome[]) => Table["rows"]): Table["rows"] {
  return USES.flatMap((use) => {
    const own = outcomes.filter((outcome) => outcome.use === use);
    return own.length > 0 ? rows(use, own) : [];
  });
}

const meanCell: Cell = (outcomes) => {
  const { percent, margin } = meanOfSets(scoresBySet(outcomes));
  return `**${percent.toFixed(1)}** ± ${margin.toFixed(1)}`;
};

/** The lead over the peer's answers to the same questions, which are among `all`. */
function leadCell(all: Outcome[]): Cell {
  return (outcomes) => {
    const [first] = outcomes;
    if (!first || first.system === "LangChain") return NOTHING;
    const peer = scoresBySet(trial(all, "LangChain", first.budget));
    const leads = scoresBySet(outcomes).map((set, index) => set.map((score, at) => score - (peer[index]?.[at] ?? 0)));
    const { percent: lead, margin } = meanOfSets(leads);
    return `${lead < 0 ? "−" : "+"}${Math.abs(lead).toFixed(1)} ± ${margin.toFixed(1)}`;
  };
}

export function setTable(outcomes: Outcome[]): Table {
  return {
    caption: "Percent of the answerable questions that are answered, by system and budget in tokens.",
    columns: ["set", "questions", ...TRIAL_COLUMNS],
    rows: byUse(answerable(outcomes), (use, own) => [
      ...setsOf(own).flatMap((name) =>
        rowOf(
          name,
          own.filter(({ set }) => set === name),
          (some) => percent(scores(some)),
        ),
      ),
      ...rowOf(`**${use}, mean of sets**`, own, meanCell),
      ...rowOf(`${use}, lead over LangChain`, own, leadCell(own)),
    ]),
  };
}

function kindRows(outcomes: Outcome[], kinds: readonly Outcome["kind"][]): Table["rows"] {
  return byUse(outcomes, (use, own) =>
    kinds.flatMap((kind) => {
      const ofKind = own.filter((outcome) => outcome.kind === kind);
      return rowOf(`${use}, ${kind}`, ofKind, (some) => withInterval(scores(some)));
    }),
  );
}

export function kindTable(outcomes: Outcome[]): Table {
  return {
    caption:
      "The same by kind of question. A direct one uses the subject's usual words, a paraphrase describes a situation in the asker's own, a typo misspells a key word, and an identifier names an exact option or code.",
    columns: ["kind", "questions", ...TRIAL_COLUMNS],
    rows: kindRows(outcomes, ANSWERABLE),
  };
}

export function followUpTable(outcomes: Outcome[]): Table {
  return {
    caption:
      "Percent of follow-up questions answered, when asked alone and with `history`. As history, LangChain gets the user's earlier messages in front of the question.",
    columns: ["follow-ups", "questions", ...TRIAL_COLUMNS],
    rows: kindRows(outcomes, FOLLOW_UPS),
  };
}

function flagCells(outcomes: Outcome[]): (string | number)[] {
  const none = outcomes.filter(({ kind }) => kind === "none");
  const answered = answerable(outcomes).filter((outcome) => outcome.answered);
  const flags = (some: Outcome[]) => withInterval(some.map(({ flagged }) => Number(flagged)));
  return [none.length, flags(none), answered.length, flags(answered)];
}

export function flagTable(outcomes: Outcome[]): Table {
  return {
    caption:
      "Percent of questions that get the warning `no_good_match`. It is right where the folder has no answer, and false where the answer was returned. LangChain has no such warning.",
    columns: ["sets, system and budget", "without an answer", "flagged", "answered", "falsely flagged"],
    rows: byUse(outcomes, (use, own) =>
      OURS.flatMap((system) =>
        BUDGETS.map((budget) => [`${use}, ${system}, ${thousands(budget)}`, ...flagCells(trial(own, system, budget))]),
      ),
    ),
  };
}
