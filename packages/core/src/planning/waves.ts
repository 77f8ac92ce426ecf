import type { RegisteredSource } from "../discovery/source-registry.ts";
import { brokenLimit, rank, type Totals, totalsOf } from "./choose.ts";
import type { Estimate } from "./experience.ts";
import { type Limits, roundScore } from "./figures.ts";
import type { Goal } from "./goals.ts";
import type { PlannedSource } from "./plan.ts";

/** How a goal spreads its asking over waves. */
export interface Pace {
  /** Remote sources in the first wave, and in each later one. At 0, a later wave only replaces failures. */
  first: number;
  later: number;
  /** Remote sources in all. */
  most: number;
  /** The confidence at which no further wave is sent. */
  enough: number;
}

/** `width` is how many remote sources a question of this complexity deserves at once. */
export function paceOf(goal: Goal, width: number, hasLocal: boolean): Pace {
  const paces: Record<Goal, Pace> = {
    balanced: { first: width, later: width, most: width * 8, enough: 0.8 },
    speed: { first: width, later: 0, most: width * 2, enough: 0.6 },
    cost: { first: hasLocal ? 0 : 1, later: 1, most: width * 3, enough: 0.7 },
    accuracy: { first: width * 2, later: width * 2, most: Infinity, enough: 1 },
  };
  return paces[goal];
}

export interface SourceCandidate {
  entry: RegisteredSource;
  relevance: number;
  estimate: Estimate;
  /** Above 0 if its earlier answers had the question's words, and below if they lacked some. */
  lead: number;
}

interface Rules {
  goal: Goal;
  limits: Limits;
  pace: Pace;
  discovers: boolean;
}

/** Every source in the order of asking: the first wave, those held in reserve, and those that are left out. */
export function planSources(all: SourceCandidate[], { goal, limits, pace, discovers }: Rules): PlannedSource[] {
  const best = all.reduce((most, { relevance }) => Math.max(most, relevance), 0);
  const remote = all.filter(({ entry }) => entry.source && !entry.source.local);
  const anyMatches = all.some(({ entry, relevance }) => entry.source && relevance > 0);
  const ranked = (matching: boolean) =>
    rank(
      remote
        .filter(({ relevance }) => relevance > 0 === matching)
        .map((one) => ({ ...one.estimate, name: one.entry.name, relevance: one.relevance, one })),
      goal,
    );

  let spent = totalsOf([]);
  let [asked, reserved] = [0, 0];
  const planned = ({ entry, relevance, estimate }: SourceCandidate, score: number, reason: string): PlannedSource => {
    return { name: entry.name, ask: false, reserve: false, relevance, score, reason, estimate };
  };
  const admit = (source: PlannedSource, figures = source.estimate): PlannedSource => {
    const broken = brokenLimit(figures, limits, { ...spent, latencyMs: 0 });
    if (broken) return { ...source, ...broken };
    spent = totalsOf([spent, figures]);
    return { ...source, ask: true, wave: 1 };
  };

  const others = all
    .filter(({ entry }) => !entry.source || entry.source.local)
    .map((one) => {
      const score = best > 0 ? roundScore(one.relevance / best) : 0;
      if (!one.entry.source) return planned(one, score, "It has only a description, so there is nothing to search.");
      // Nothing that was learned has a say over a local source, so its answers never depend on earlier questions.
      const { price, stalenessMs } = one.estimate;
      return admit(planned(one, score, "It is local, so it is always searched."), { price, stalenessMs, calls: 0 });
    });

  // Where descriptions say nothing, earlier answers are the only guide.
  const undescribed = ranked(false).sort((a, b) => b.candidate.one.lead - a.candidate.one.lead);
  const remotes = [...ranked(true), ...undescribed].map(({ candidate: { one }, score, reason }) => {
    const unlikely = one.relevance === 0 && anyMatches;
    const why = unlikely ? "Its description does not match the question, and another's does." : reason;
    const guided = one.relevance === 0 && one.lead !== 0;
    const past = guided ? ` Its earlier answers ${one.lead > 0 ? "had" : "lacked"} some of these words.` : "";
    const source = planned(one, unlikely ? 0 : score, why + past);
    const because = (more: string) => ({ ...source, reason: `${more} ${source.reason}` });
    if (!discovers) return admit(because("Discovery is off, or the query names its sources, so each is asked."));
    if (!unlikely && asked < pace.first) {
      const admitted = admit(anyMatches ? source : because("No description matches, so it is as likely as any."));
      asked += Number(admitted.ask);
      return admitted;
    }
    const broken = brokenLimit(one.estimate, limits, totalsOf([]));
    if (broken) return unlikely ? source : { ...source, ...broken };
    if (unlikely && one.estimate.price && goal !== "accuracy" && one.lead <= 0)
      return because("It is not worth its price on a guess.");
    if (asked + reserved >= pace.most)
      return because(`This question's limit of ${pace.most} remote sources is reached.`);
    reserved++;
    return { ...source, reserve: true };
  });

  const place = ({ ask, reserve }: PlannedSource) => (ask ? 0 : reserve ? 1 : 2);
  const registered = new Map(all.map(({ entry }, at) => [entry.name, at]));
  const byMatch = (a: PlannedSource, b: PlannedSource) =>
    b.relevance - a.relevance || (registered.get(a.name) ?? 0) - (registered.get(b.name) ?? 0);
  return [...remotes, ...others].sort((a, b) => place(a) - place(b) || (a.ask ? byMatch(a, b) : 0));
}

/** The next `count` of the reserve that the limits still allow, and those passed over for a limit. */
export function nextWave(reserve: readonly PlannedSource[], count: number, limits: Limits, before: Totals) {
  const wave: PlannedSource[] = [];
  const barred: PlannedSource[] = [];
  let spent = before;
  for (const source of reserve) {
    if (wave.length >= count) break;
    const { estimate } = source;
    // A source that was never tried still takes some time and some tokens.
    const least = { ...estimate, latencyMs: estimate.latencyMs || 1, tokens: estimate.tokens || 1 };
    const broken = brokenLimit(least, limits, { ...spent, latencyMs: before.latencyMs });
    if (broken) barred.push({ ...source, ...broken, reserve: false });
    else {
      wave.push(source);
      spent = totalsOf([spent, estimate]);
    }
  }
  return { wave, barred };
}
