import { type Asked, inOneText } from "../conversation/follow-up.ts";
import { holdsIdentifier, identifiersIn } from "../ranking/identifiers.ts";
import type { Models, Reranker } from "../ranking/models.ts";
import { PASSAGE_WEIGHTS } from "../ranking/weights.ts";
import { forModel, rerank, unlessModelFails } from "../semantic/call-model.ts";
import { mayBeEnglish } from "../semantic/language.ts";
import type { FoundDocument } from "./documents.ts";
import { type Match, type Retrieved, scoreOf } from "./matches.ts";
import { textForModel, titleFor } from "./passages.ts";
import type { PreparedText } from "./prepared-text.ts";
import { searchTexts } from "./search-texts.ts";

export interface PreparedDocument {
  found: FoundDocument;
  prepared: PreparedText;
}

/** A passage that may answer the question. */
export interface Hit extends Match {
  /** The position of its document in the list that is ranked. */
  document: number;
  retrieved: Retrieved;
  /** In log-odds. */
  score: number;
  /** What the reranker gave it. */
  verdict?: number;
}

export const RERANKING = {
  shortlist: 20,
  /** What one standard deviation of the verdicts is worth, in log-odds. */
  weight: 1,
};
/** An identifier in more passages than this is a topic rather than an address. */
const RARE_IDENTIFIER = 5;
/** Three words in a row, or letters of another script. */
const RUNNING_TEXT = /[a-z]{2},? [a-z]{1,20},? [a-z]{2}|[\u0370-\u1fff\u3040-\ud7ff]{2}/i;

/** The best passages of all documents on one scale, best first, whether or not their sources had an index. */
export async function findHits(
  documents: PreparedDocument[],
  asked: Asked,
  depth: number,
  models: Models | undefined,
): Promise<Hit[]> {
  const indexed = documents.map(({ found: { document } }) =>
    document.retrieved?.length === document.text.length ? document.retrieved : undefined,
  );
  const others = documents.filter((_, at) => !indexed[at]);
  const texts = others.map(({ found, prepared }) => ({
    prepared,
    label: labelOf(found),
    lasting: !!found.lasting,
    storable: found.document.storable !== false,
  }));
  const searched = await searchTexts(texts, asked, depth, models);
  const all = indexed.map((retrieved) => retrieved ?? searched.shift());

  const amongMeanings = all.some((retrieved) => retrieved?.matches.some(({ meaning }) => meaning !== undefined));
  const hits = byScore(
    all.flatMap(
      (retrieved, document) =>
        retrieved?.matches.map((match) => ({ ...match, document, retrieved, score: scoreOf(match, amongMeanings) })) ??
        [],
    ),
  );
  for (const hit of amongMeanings ? [] : hits) {
    const outline = documents[hit.document]?.prepared.outline;
    if (outline?.kind.form === "prose")
      hit.score -= PASSAGE_WEIGHTS.example * exampleShare(outline.text.slice(hit.start, hit.end));
  }
  byScore(hits);
  const question = inOneText({ ...asked, text: hits[0]?.retrieved.question ?? asked.text });
  if (models?.reranker) await unlessModelFails(models, rerankBest(hits, documents, question, models.reranker, models));
  liftIdentified(byScore(hits), documents, asked.text);
  return byScore(hits);
}

/** Whether a model has read it. */
export function isJudged({ meaning, verdict }: Hit): boolean {
  return meaning !== undefined || verdict !== undefined;
}

export function labelOf({ document }: FoundDocument): string {
  return [document.location, document.linkText].filter(Boolean).join(" ");
}

/** The share of a text that is not sentences: code, tables, addresses. */
function exampleShare(text: string): number {
  const sentences = text.split("\n").filter((line) => RUNNING_TEXT.test(line));
  return 1 - sentences.join("\n").replace(/https?:\S+/g, "").length / (text.length || 1);
}

/** Rerankers differ in their scales, so a verdict counts by how far it stands from the others. */
async function rerankBest(
  hits: Hit[],
  documents: PreparedDocument[],
  question: string,
  reranker: Reranker,
  { signal }: Models,
): Promise<void> {
  const reads = (text: string) => reranker.multilingual || mayBeEnglish(text);
  if (!reads(question)) return;
  const shortlist = hits.slice(0, RERANKING.shortlist).flatMap((hit) => {
    const { prepared, found } = documents[hit.document] ?? {};
    if (!found || !prepared?.cut.readable) return [];
    const headings = prepared.headingsAt(hit.start);
    const text = textForModel(prepared.outline.text, titleFor(prepared.cut, labelOf(found)), { ...hit, headings });
    return text !== "" && reads(text) ? [{ hit, text }] : [];
  });
  if (shortlist.length === 0) return;
  const texts = shortlist.map(({ text }) => text);
  const verdicts = await rerank(reranker, forModel(question), texts, signal);
  const mean = verdicts.reduce((sum, verdict) => sum + verdict, 0) / verdicts.length;
  const deviation = Math.sqrt(verdicts.reduce((sum, verdict) => sum + (verdict - mean) ** 2, 0) / verdicts.length);
  // What was not read stands with the lesser of those that were.
  const usual = mean - deviation / 2;
  shortlist.forEach(({ hit }, at) => {
    hit.verdict = verdicts[at] ?? usual;
    hit.score += (RERANKING.weight * (hit.verdict - usual)) / (deviation || 1);
  });
}

/** A model blurs identifiers, so no find of its own may pass the best passage that holds the one asked for. */
function liftIdentified(hits: Hit[], documents: PreparedDocument[], question: string): void {
  const identifiers = identifiersIn(question);
  if (identifiers.length === 0) return;
  const top = hits[0]?.score ?? 0;
  const textOf = ({ document, start, end }: Hit) => documents[document]?.prepared.outline.text.slice(start, end) ?? "";
  const texts = hits.map((hit) => textOf(hit).toLowerCase());
  for (const identifier of identifiers) {
    const holders = hits.filter((_, at) => holdsIdentifier(texts[at] ?? "", identifier));
    const [best] = holders;
    if (best && best !== hits[0] && holders.length <= RARE_IDENTIFIER) best.score = top + 0.01;
  }
}

/** The sort is stable, so ties stay in the order of the documents. */
function byScore(hits: Hit[]): Hit[] {
  return hits.sort((a, b) => b.score - a.score);
}
