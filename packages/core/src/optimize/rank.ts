import { rarity } from "../ranking/bm25.ts";
import { parseQuery } from "../ranking/query.ts";
import { TermScanner } from "../ranking/term-scanner.ts";
import { Bonds } from "./bonds.ts";
import { asksAboutFailure, withoutFailureWords } from "./kinds/log-lines.ts";
import type { Outline, Unit } from "./outline/unit.ts";
import { measureRelevance } from "./relevance.ts";
import { demoteRepeats } from "./repeats.ts";
import { type Strategy, WEAKEST } from "./strategy.ts";

export interface RankedText {
  outline: Outline;
  label?: string;
  /** How much its source vouches for the text, 0 to 1. */
  prior?: number;
  /** Whether the text is worth sending even where it shares no word with the question. */
  wanted: boolean;
}

export interface Candidate {
  /** The position of the unit's text in the list that was ranked. */
  text: number;
  unit: Unit;
  /** 1 for the best. */
  score: number;
}

export interface Ranking {
  /** The units worth sending, best first. */
  candidates: Candidate[];
  /** Whether any text matched the question. */
  matched: boolean;
  /** The units that a name in a match led to. */
  linked: Set<Unit>;
}

export interface RankOptions {
  query: string | undefined;
  strategy: Strategy;
  /** How many candidates the budget could use at the very most. */
  limit: number;
  /** Units that end at or before this offset are left out. */
  from?: number;
}

// Against the best match: a log's alarms when the question is not about failures, and the shape of the rest.
const UNASKED_ALARM = 0.3;
const SHAPE = 0.01;
// Against one rare word of a question about failures.
const ASKED_ALARM = 3;
// This many alarms are sent under every strategy, so that what is kept cannot read as a success.
const ALARMS_ALWAYS_SENT = 3;
const CLEAR_ALARM = 0.5;
const UNMATCHED_TEXT = 0.5;
const COMMON_UNITS = 50;
const COMMON_SHARE = 0.03;
// Above every strategy's cut-off, and below the matches that answer the question.
const ALARM_FLOOR = 0.6;

export function rankUnits(texts: RankedText[], options: RankOptions): Ranking {
  const { candidates, ...ranking } = scoreUnits(texts, options);
  const weakest = WEAKEST[options.strategy][ranking.matched ? "answering" : "summarising"];
  const outlines = texts.map(({ outline }) => outline);
  return { ...ranking, candidates: byScore(demoteRepeats(outlines, candidates, weakest)) };
}

/** `rankUnits`, before repeats are lowered. */
export function scoreUnits(texts: RankedText[], options: RankOptions): Ranking {
  const { query, strategy } = options;
  const relevance = query === undefined ? [] : measureRelevance(texts, new TermScanner(parseQuery(query)));
  const asksForAlarms = query !== undefined && asksAboutFailure(query);
  const alarms = texts.map(({ outline }) => spreadAlarms(outline));
  const answers = texts.map(({ wanted, outline }, at) =>
    Boolean(
      relevance[at]?.matched ||
        (wanted && asksForAlarms && outline.kind.hasPriorities) ||
        (wanted && asksForAlarms && alarms[at]),
    ),
  );
  const matched = answers.includes(true);
  const weakest = matched ? WEAKEST[strategy].answering : WEAKEST[strategy].summarising;
  const bestMatch = Math.max(0, ...relevance.map(({ scores }) => largest(scores))) || 1;

  const scored = texts.map(({ outline, prior = 1, wanted }, at) => {
    const scores = relevance[at]?.scores ?? new Float32Array(outline.units.length);
    if (!answers[at] && !wanted) return scores;
    const ownBest = largest(scores);
    if (outline.kind.hasPriorities) return byPriority(outline, options, prior * (wanted ? bestMatch : ownBest));
    const share = wanted ? 1 : (ownBest / bestMatch) ** 2;
    const unasked = UNASKED_ALARM * bestMatch;
    const alarmWorth =
      share * (asksForAlarms ? Math.max(bestMatch, ASKED_ALARM * rarity(1, outline.units.length)) : unasked);
    const shapeWorth = bestMatch * (answers[at] ? SHAPE : matched ? UNMATCHED_TEXT : 1);
    for (const { index, salience, end, isBlob } of outline.units) {
      const alarm = alarms[at]?.[index] ?? 0;
      // Asked about failures, a line that has the question's words counts for little unless it is near one.
      const own = (scores[index] ?? 0) * (asksForAlarms && alarms[at] ? 0.25 + 0.75 * alarm : 1);
      const shape = wanted || own > 0 ? shapeWorth * Math.max(salience, 1e-6) : 0;
      const score = answers[at]
        ? own + alarmWorth * (asksForAlarms ? alarm * alarm : alarm) + shape
        : Math.max(shape, shapeWorth * alarm);
      scores[index] = end > (options.from ?? 0) && !isBlob ? score * prior : 0;
    }
    return scores;
  });

  const best = Math.max(0, ...scored.map(largest));
  const ascending = sortTogether(scored);
  // In prose or code, what many units share is the subject, and a faint match may be the second half of the answer.
  const hasRecords = texts.some(({ outline }) => outline.kind.form === "records");
  const background = matched && weakest > 0 && hasRecords ? backgroundOf(ascending) : 0;
  const least = Math.max(weakest * best, background, ascending.at(-options.limit) ?? 0, Number.MIN_VALUE);
  const candidates: Candidate[] = [];
  texts.forEach(({ outline, wanted }, text) => {
    const scores = scored[text] ?? [];
    const alwaysSent = wanted ? clearestAlarms(outline) : [];
    for (const unit of outline.units) {
      const score = scores[unit.index] ?? 0;
      if (score > 0 && alwaysSent.includes(unit))
        candidates.push({ text, unit, score: Math.max(score / best, ALARM_FLOOR) });
      else if (score >= least) candidates.push({ text, unit, score: score / best });
    }
  });
  return {
    candidates: byScore(candidates).slice(0, options.limit),
    matched,
    linked: relevance[0]?.linked ?? new Set(),
  };
}

// Against a unit's priority: the best match for a question about something else, and for one about failures too.
const ASKED_FOR = { alone: 1.6, besideFailures: 0.9, least: 0.5 };

/** What the kind says must be sent, and with it what the question names. */
function byPriority(outline: Outline, { query, from = 0 }: RankOptions, scale: number): Float32Array {
  const rest = withoutFailureWords(query ?? "");
  const asked = parseQuery(rest);
  // Of "what failed?", only stop words are left.
  const namesSomething = asked.terms.length > 0 && parseQuery(`${rest} x`).terms.length > 1;
  const [relevance] = namesSomething ? measureRelevance([{ outline, wanted: true }], new TermScanner(asked)) : [];
  const best = largest(relevance?.scores ?? new Float32Array()) || 1;
  const worth = rest === query ? ASKED_FOR.alone : ASKED_FOR.besideFailures;
  return Float32Array.from(outline.units, ({ index, salience, end, isBlob }) => {
    const share = (relevance?.scores[index] ?? 0) / best;
    const found = share < ASKED_FOR.least ? 0 : worth * share * (rest === query ? 1 : Math.min(1, 0.3 + salience));
    return end > from && !isBlob ? scale * Math.max(salience * (1 + 0.1 * share), found) : 0;
  });
}

function clearestAlarms({ units }: Outline): Unit[] {
  return units
    .filter(({ alarm }) => alarm >= CLEAR_ALARM)
    .sort((a, b) => b.alarm - a.alarm)
    .slice(0, ALARMS_ALWAYS_SENT);
}

/** The lines around a failure explain it. */
function spreadAlarms({ units }: Outline): Float32Array | undefined {
  if (!units.some(({ alarm }) => alarm > 0)) return undefined;
  const alarms = new Float32Array(units.length);
  for (const { index, alarm } of units) alarms[index] = alarm;
  new Bonds(units).spread(alarms);
  for (const { index, alarm } of units) alarms[index] = 0.85 * (alarms[index] ?? 0) + 0.15 * alarm;
  return alarms;
}

/** The sort is stable, so ties stay in source order. */
function byScore(candidates: Candidate[]): Candidate[] {
  return candidates.sort((a, b) => b.score - a.score);
}

function largest(scores: Float32Array): number {
  let most = 0;
  for (const score of scores) if (score > most) most = score;
  return most;
}

/**
 * What every record earns from words that all records share, such as a field's name. When some stand well above it,
 * the rest are noise; when none does, the question is about all of them.
 */
function backgroundOf(ascending: Float32Array): number {
  const common = ascending.at(-Math.max(COMMON_UNITS, Math.ceil(ascending.length * COMMON_SHARE))) ?? 0;
  return (ascending.at(-1) ?? 0) > common * 1.6 ? common * 1.2 : 0;
}

function sortTogether(lists: Float32Array[]): Float32Array {
  const all = new Float32Array(lists.reduce((sum, list) => sum + list.length, 0));
  let offset = 0;
  for (const list of lists) {
    all.set(list, offset);
    offset += list.length;
  }
  return all.sort();
}
