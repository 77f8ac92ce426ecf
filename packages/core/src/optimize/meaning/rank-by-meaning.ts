import { bestOf } from "../../ranking/best-of.ts";
import { identifiersIn } from "../../ranking/identifiers.ts";
import { type Embedder, type IndexOptions, type Models, modelsOf } from "../../ranking/models.ts";
import { unlessModelFails } from "../../semantic/call-model.ts";
import { fuse, readBy, type Weights } from "../../semantic/fusion.ts";
import { vectorsOf } from "../../semantic/vectors.ts";
import type { Warning } from "../../warnings.ts";
import type { CallOptions } from "../optimize.ts";
import type { Unit } from "../outline/unit.ts";
import { type Candidate, type RankedText, type RankOptions, rankUnits } from "../rank.ts";
import { WEAKEST } from "../strategy.ts";
import { entriesOf, groupUnits, type UnitGroup } from "./groups.ts";

type Ranking = ReturnType<typeof rankUnits> & { byMeaning?: boolean };

const PASSAGE_WEIGHTS: Weights & { words: number } = {
  embedder: 0.4,
  reranker: 0.6,
  shortlist: 16,
  deviations: 0,
  /** How much a sentence's own words count against its passage's score. */
  words: 0.3,
};
/** The models read at most this many passages in one call, whatever the size of the input. */
const MOST_PASSAGES = 512;
// An identifier in more passages than this is a topic rather than an address.
const RARE = 3;
// Beside a match in JSON or a log, where the models have no say, prose that is close in meaning counts this much.
const AMONG_OTHER_KINDS = 0.6;

/** `rankUnits`, with the scores of prose fused with those of the models. All else keeps its lexical score. */
export async function rankWithModels(
  texts: RankedText[],
  options: RankOptions,
  call: IndexOptions & CallOptions = {},
): Promise<Ranking & { warnings: Warning[] }> {
  const warnings: Warning[] = [];
  const models = modelsOf({ ...call, onWarning: (warning) => warnings.push(warning) });
  const lexical = rankUnits(texts, options);
  const { query } = options;
  if (!models || query === undefined) return { ...lexical, warnings };
  const fused = await unlessModelFails(models, rankByMeaning(texts, { ...options, query }, lexical, models));
  return { ...(fused ?? lexical), warnings };
}

async function rankByMeaning(
  texts: RankedText[],
  options: RankOptions & { query: string },
  lexical: Ranking,
  models: Models,
): Promise<Ranking | undefined> {
  const { query, strategy } = options;
  const all = groupUnits(texts, options.from ?? 0);
  if (all.length === 0) return undefined;
  // A strategy's cut comes after the fusion, since a model may lift what words found weak.
  const uncut = strategy === "quality_first" ? lexical : rankUnits(texts, { ...options, strategy: "quality_first" });
  const byWords = new Map(lexical.matched ? uncut.candidates.map(({ unit, score }) => [unit, score]) : []);
  const bestWords = ({ units }: UnitGroup) => units.reduce((best, unit) => Math.max(best, byWords.get(unit) ?? 0), 0);

  const chosen = withinLimit(all, bestWords);
  const seen = new Set<string>();
  // Only the first copy of a passage is lifted: the others would spend the budget on saying it again.
  const read = entriesOf(texts, chosen).flatMap((entry, at) => {
    const group = chosen[at];
    return group && entry.text !== "" && !seen.has(entry.text) && seen.add(entry.text) ? [{ ...entry, group }] : [];
  });
  const groups = read.map(({ group }) => group);
  const vectors = (embedder: Embedder, dimensions: number) => {
    const passages = readBy(embedder, read).map(({ text }) => text);
    return vectorsOf(embedder, passages, dimensions, models);
  };
  const job = {
    query,
    entries: read,
    lexical: Float32Array.from(groups, bestWords),
    weights: PASSAGE_WEIGHTS,
    vectors,
  };
  const fused = await fuse(job, models);
  if (!fused?.some((score) => score > 0)) return undefined;
  if (chosen.length < all.length) {
    const message = `The models read ${chosen.length} of ${all.length} passages. The rest were ranked by words alone.`;
    models.warn({ code: "semantic_limit", message });
  }

  const { words } = PASSAGE_WEIGHTS;
  const scores = new Map<Unit, Candidate>();
  const hasProse = new Set(all.map(({ text }) => text));
  for (const candidate of lexical.matched ? uncut.candidates : []) {
    if (hasProse.has(candidate.text)) scores.set(candidate.unit, candidate);
  }
  groups.forEach((group, at) => {
    for (const unit of group.units) {
      const own = byWords.get(unit) ?? 0;
      // Models only lift: a passage that is reached through a name need not resemble the question at all.
      const score = Math.max(own, words * own + (1 - words) * (fused[at] ?? 0));
      scores.set(unit, { text: group.text, unit, score });
    }
  });

  const others = lexical.matched ? lexical.candidates.filter(({ text }) => !hasProse.has(text)) : [];
  const top = others.length > 0 ? Math.max(AMONG_OTHER_KINDS, ...job.lexical) : 1;
  const best = [...scores.values()].reduce((most, { score }) => Math.max(most, score), 0);
  const exact = exactMatches(texts, uncut.candidates, query);
  const prose = [...scores.values()].map(({ text, unit, score }) => {
    // A model blurs identifiers, so no find of its own may pass the sentence that holds the one asked for.
    const own = exact.has(unit) ? (byWords.get(unit) ?? 0) : 0;
    return { text, unit, score: Math.max(own, (score / best) * top * (exact.size > 0 ? 0.95 : 1)) };
  });
  const candidates = [...others, ...prose.filter(({ score }) => score > 0 && score >= WEAKEST[strategy].answering)]
    .sort((a, b) => b.score - a.score || a.text - b.text || a.unit.index - b.unit.index)
    .slice(0, options.limit);
  return { ...lexical, candidates, matched: true, byMeaning: true };
}

/** Of too many passages: the best by words, for up to half the limit, and an even sample of the others. */
function withinLimit(groups: UnitGroup[], bestWords: (group: UnitGroup) => number): UnitGroup[] {
  if (groups.length <= MOST_PASSAGES) return groups;
  const chosen = new Set(bestOf(Float32Array.from(groups, bestWords), MOST_PASSAGES / 2));
  const rest = [...groups.keys()].filter((at) => !chosen.has(at));
  const room = MOST_PASSAGES - chosen.size;
  for (let at = 0; at < room; at++) chosen.add(rest[Math.floor((at * rest.length) / room)] ?? 0);
  return groups.filter((_, at) => chosen.has(at));
}

function exactMatches(texts: RankedText[], candidates: Candidate[], query: string): Set<Unit> {
  const identifiers = identifiersIn(query);
  if (identifiers.length === 0) return new Set();
  const held = candidates.map(({ text, unit }) => ({
    unit,
    identifiers: new Set(identifiersIn(texts[text]?.outline.text.slice(unit.start, unit.ownEnd) ?? "")),
  }));
  const holders = identifiers.map((identifier) => held.filter(({ identifiers }) => identifiers.has(identifier)));
  return new Set(holders.flatMap((units) => (units.length <= RARE ? units.map(({ unit }) => unit) : [])));
}
