import type { TermScanner } from "../../ranking/term-scanner.ts";
import type { Unit } from "../outline/unit.ts";
import { type Link, Links } from "./links.ts";
import { Matches, type ScoredText } from "./matches.ts";
import { type Paragraph, paragraphsOf } from "./paragraphs.ts";

/** Paragraphs that lead one to the next, the last first. */
interface Chain {
  path: [Paragraph, ...Paragraph[]];
  /** 1 for the paragraph that matches best. */
  strength: number;
  /** The question's terms that none of the paragraphs holds. */
  open: number[];
}

/** Moves a unit a share of the way to the best score, so that no hop outranks the match that it began at. */
type Lift = (paragraph: Paragraph, unit: Unit, share: number) => void;

const CONTENDERS = 48;
const STARTS = 3;
const HOPS = 2;
const CHAINS_CONTINUED = 2;
const LINKS_FOLLOWED = 5;
const WEAKEST_LINK = 0.4;
const LINK_GAIN = 1.8;
const FADE_BY_RANK = 0.9;
const FADE_BY_HOP = 0.8;
const MOST_LIFT = 0.8;
// A link is worth this much without any open term at its end.
const LINK_ALONE = 0.7;

// What the question says outright must not lose its place to what is only linked.
const COVERING = 0.6;

// What a title that the question names adds to the sentence that opens its paragraph, and to the others.
const SUBJECT_LEAD = 0.8;
const SUBJECT_REST = 0.4;
// Against the best sentence of a paragraph: one that has the name, the first, and any other.
const NAMING_SENTENCE = 0.9;
const LEAD_SENTENCE = 0.7;
const ANY_SENTENCE = 0.4;

/**
 * Raises the scores of prose that a question needs but does not describe. "When was the director of Low Tide born?"
 * matches the paragraph on the film; the answer is in the one on the person whom that paragraph names. Returns
 * the units that were reached so.
 */
export function followHops(texts: ScoredText[], scanner: TermScanner, worths: number[]): Set<Unit> {
  const paragraphs = texts.map(({ outline, label }, at) =>
    outline.kind.form === "prose" ? paragraphsOf(outline, at, label) : [],
  );
  const matches = new Matches(texts, scanner, worths);
  const contenders = bestOf(paragraphs.flat(), matches);
  for (const { paragraph } of contenders) favourSubject(paragraph, matches);
  const ranked = bestOf(
    contenders.map(({ paragraph }) => paragraph),
    matches,
  );
  const best = ranked[0]?.score;
  const reached = new Set<Unit>();
  if (!best) return reached;

  const lifts = new Map<Unit, { paragraph: Paragraph; share: number }>();
  const lift: Lift = (paragraph, unit, share) => {
    if (share > (lifts.get(unit)?.share ?? 0)) lifts.set(unit, { paragraph, share });
  };
  const links = new Links(paragraphs);
  let chains = startChains(ranked, best, matches);
  for (const chain of chains) coverOpenTerms(chain, ranked, matches, lift);
  for (let hop = 0; hop < HOPS; hop++) {
    const longer = chains.flatMap((chain) => extend(chain, links, matches, lift));
    for (const { path } of longer) for (const unit of path[0].units) reached.add(unit);
    // What is reached must not crowd out the rest of the paragraph that led to it.
    for (const { path, strength } of hop === 0 && longer.length > 0 ? chains : [])
      for (const unit of path[0].units) lift(path[0], unit, strength * ANY_SENTENCE);
    chains = longer
      .sort((a, b) => b.strength - a.strength)
      .filter(({ path }, at) => longer.findIndex((other) => other.path[0] === path[0]) === at)
      .slice(0, CHAINS_CONTINUED);
  }
  for (const [unit, { paragraph, share }] of lifts)
    matches.add(paragraph, unit, MOST_LIFT * share * (best - matches.score(paragraph, unit)));
  return reached;
}

function bestOf(paragraphs: Paragraph[], matches: Matches): { paragraph: Paragraph; score: number }[] {
  const scores = Float32Array.from(paragraphs, (paragraph) => matches.peak(paragraph));
  const least = Math.max(scores.toSorted().at(-CONTENDERS) ?? 0, Number.MIN_VALUE);
  return paragraphs
    .filter((_, at) => (scores[at] ?? 0) >= least)
    .map((paragraph) => ({ paragraph, score: matches.peak(paragraph) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, CONTENDERS);
}

/** A paragraph about something that the question names beats one that only mentions it. */
function favourSubject(paragraph: Paragraph, matches: Matches): void {
  if (!paragraph.title) return;
  const { share, worth } = matches.asked(paragraph.title);
  paragraph.units.forEach((unit, at) => {
    matches.add(paragraph, unit, share ** 3 * worth * (at === 0 ? SUBJECT_LEAD : SUBJECT_REST));
  });
}

/** The best paragraphs, and the one that adds most to what they hold of the question. */
function startChains(ranked: { paragraph: Paragraph; score: number }[], best: number, matches: Matches): Chain[] {
  const start = (paragraph: Paragraph, strength: number): Chain => ({
    path: [paragraph],
    strength,
    open: leftOpen(matches.found, paragraph, matches),
  });
  const chains = ranked.slice(0, STARTS).map(({ paragraph, score }) => start(paragraph, (score / best) ** 2));
  const open = matches.found.filter((id) => chains.every((chain) => chain.open.includes(id)));
  const [other] = ranked
    .slice(STARTS)
    .map((entry) => ({ ...entry, adds: entry.score * matches.worth(matches.held(open, entry.paragraph)) }))
    .sort((a, b) => b.adds - a.adds);
  return other?.adds ? [...chains, start(other.paragraph, Math.sqrt(other.score / best))] : chains;
}

function leftOpen(terms: number[], paragraph: Paragraph, matches: Matches): number[] {
  const held = matches.held(terms, paragraph);
  return terms.filter((id) => !held.includes(id));
}

/** With or without a link, the paragraph that holds most of what is still open deserves a place. */
function coverOpenTerms({ open, strength }: Chain, ranked: { paragraph: Paragraph }[], matches: Matches, lift: Lift) {
  const adds = ranked.map(({ paragraph }) => matches.worth(matches.held(open, paragraph)));
  const most = Math.max(matches.worth(matches.found) / 10, ...adds);
  ranked.forEach(({ paragraph }, at) => {
    const share = (adds[at] ?? 0) / most;
    if (share < 0.5) return;
    for (const unit of paragraph.units)
      lift(paragraph, unit, (strength * COVERING * share * matches.worth(matches.held(open, paragraph, unit))) / most);
  });
}

/** Follows a chain's best links, and lifts the sentences at both ends of each. */
function extend({ path, strength, open }: Chain, links: Links, matches: Matches, lift: Lift): Chain[] {
  const total = matches.worth(matches.found) || 1;
  const offers = strongestLinks(path, links, matches).map((link) => ({
    link,
    adds: matches.worth(matches.held(open, link.to)),
  }));
  const most = Math.max(total / 10, ...offers.map(({ adds }) => adds));
  // The more of the question is open, the likelier it is that the answer lies further on.
  const need = Math.min(1, 0.35 + (2 * matches.worth(open)) / total);
  return offers
    .map(({ link, adds }) => ({ link, value: link.strength * (LINK_ALONE + ((1 - LINK_ALONE) * adds) / most) }))
    .filter(({ value }) => value >= WEAKEST_LINK)
    .sort((a, b) => b.value - a.value)
    .slice(0, LINKS_FOLLOWED)
    .map(({ link: { from, to, at }, value }, rank) => {
      const reached = Math.min(1, strength * need * value * LINK_GAIN * FADE_BY_RANK ** rank);
      const adds = to.units.map((unit) => matches.worth(matches.held(open, to, unit)));
      const mostAdded = Math.max(most / 2, ...adds);
      to.units.forEach((unit, position) => {
        const lead = at ? LEAD_SENTENCE : 1;
        const byPlace = unit === at ? NAMING_SENTENCE : position === 0 ? lead : ANY_SENTENCE;
        lift(to, unit, reached * Math.max(byPlace, (adds[position] ?? 0) / mostAdded));
      });
      lift(path[0], from, reached);
      return { path: [to, ...path], strength: reached * FADE_BY_HOP, open: leftOpen(open, to, matches) };
    });
}

/** One link to each paragraph that is not yet on the path. */
function strongestLinks(path: Chain["path"], links: Links, matches: Matches): Link[] {
  const [last] = path;
  const peak = matches.peak(last) || 1;
  const sentences = last.units.toSorted((a, b) => matches.score(last, b) - matches.score(last, a));
  const strongest = new Map<Paragraph, Link>();
  for (const link of links.from(last, sentences)) {
    if (path.includes(link.to)) continue;
    // A name that the question has too was already counted wherever it stands.
    const novelty = 1 - (link.at ? 0.8 : 0.3) * matches.asked(link.name).share;
    const strength = (link.strength * novelty * (1 + matches.score(last, link.from) / peak)) / 2;
    if (strength > (strongest.get(link.to)?.strength ?? 0)) strongest.set(link.to, { ...link, strength });
  }
  return [...strongest.values()];
}
