import { lineAround } from "../optimize/parts/excerpt.ts";
import { greatestFitting } from "../optimize/parts/greatest-fitting.ts";
import { savings } from "../optimize/result.ts";
import { type Context, describe, type FoundDocument } from "../retrieval/documents.ts";
import type { FitDocumentsOptions, JudgedDocuments } from "../retrieval/fit-documents.ts";
import { hashText, saveOriginal } from "../store/originals.ts";
import { definitionsByIndentation } from "../syntax/by-indentation.ts";
import { isCodeFile } from "../syntax/code-files.ts";
import { qualifiedName } from "../syntax/definition.ts";
import { nearest } from "../syntax/names.ts";
import { lineRange, NumberedText } from "../syntax/numbered-text.ts";
import { usesOf } from "../syntax/uses.ts";
import { budgetTooSmall } from "../tokens/budget.ts";
import type { Warning } from "../warnings.ts";
import { type Answer, type AnswerFits, type Section, type SymbolFile, textOf } from "./answer.ts";
import { answerWithDefinitions, definedIn } from "./definitions.ts";
import { isAboutSymbol } from "./findings.ts";
import type { SymbolQuestion } from "./question.ts";
import { answerWithUses } from "./use-list.ts";

const NOTES_SHARE = 0.2;
const LONGEST_TOKEN = 200;
const LONGEST_PATH = 200;
const SECONDARY = /(?:^|[/_.-])(?:tests?|specs?|examples?|vendor|dist|third_party)[/_.]|Tests?\.\w+$|\.min\.js$/;

/** Answers from what the sources found of a symbol. Nothing if the question turns out not to be about one. */
export async function answerSymbol(
  question: SymbolQuestion,
  found: FoundDocument[],
  options: FitDocumentsOptions,
): Promise<JudgedDocuments | undefined> {
  const { budget, store, scope, signal } = options;
  const isKnown = isAboutSymbol(
    question,
    found.map(({ document }) => document),
  );
  const files = await filesOf(question, found, store !== undefined);
  if (!isKnown && files.some(({ uses }) => uses.length > 0)) return undefined;

  const notes = options.notes.filter(
    (_, at, all) => budget.count(all.slice(0, at + 1).join("\n")) <= budget.limit * NOTES_SHARE,
  );
  const complete = (answer: Answer): Answer => ({ ...answer, notes: [...answer.notes, ...notes] });
  let needed = Number.POSITIVE_INFINITY;
  const fits: AnswerFits = (answer) => {
    const text = textOf(complete(answer));
    const tokens = text.length > budget.limit * LONGEST_TOKEN ? text.length : budget.count(text);
    needed = Math.min(needed, tokens);
    return tokens <= budget.limit;
  };

  const defined = definedIn(files, question);
  const ofName = definedIn(files, { name: question.name, owner: "" });
  const isMissing = !isKnown || (question.wants === "definition" && defined.length === 0 && ofName.length > 0);
  const quotesBodies = question.wants === "definition" && defined.length > 0;
  const near = isMissing ? nearestNames(question, files) : [];
  if (isMissing && near.length === 0) return undefined;
  const write = (): Answer => {
    const answer = isMissing
      ? answerWithNames(question, near, fits)
      : quotesBodies
        ? answerWithDefinitions(defined, fits)
        : answerWithUses(question, files, ofName, fits);
    if (!answer) throw budgetTooSmall(budget, Math.max(needed, budget.limit + 1));
    return complete(answer);
  };

  // Only what is cited is stored. A file that cannot be is written again without a handle.
  let answer = write();
  const warnings: Warning[] = [];
  const saved = new Set<SymbolFile>();
  const nextUnsaved = () => answer.sections.find(({ file, handle }) => handle && !saved.has(file));
  for (let section = nextUnsaved(); store && section?.handle; section = nextUnsaved()) {
    const { file, handle } = section;
    const failure = await saveOriginal(store, scope, handle, file.text.text);
    signal?.throwIfAborted();
    saved.add(file);
    if (!failure) continue;
    warnings.push({ ...failure, source: file.found.source });
    for (const other of files) if (other === file || !saved.has(other)) other.handle = undefined;
    answer = write();
  }

  const text = textOf(answer);
  const tokens = budget.count(text);
  const message = `No definition of ${qualifiedName(question)} was found.`;
  if (isMissing) warnings.push({ code: "no_match", message }, { code: "no_good_match", message });
  // In place of a list of uses, nobody would have read the files: they would have run grep.
  const baselineTokens = isMissing
    ? tokens
    : quotesBodies
      ? answer.sections.reduce((sum, { file }) => sum + budget.count(file.text.text), 0)
      : budget.count(files.map(asGrepPrints).join(""));
  const documents = answer.sections.map((section) =>
    describe(section.file.found, section.text, contextsOf(section), section.handle),
  );
  const handle = answer.sections.find((section) => section.handle)?.handle;
  return {
    text,
    ...savings(baselineTokens, tokens),
    passages: documents.flatMap(({ contexts }) => contexts),
    documents,
    techniques: ["symbol_lookup"],
    warnings,
    confidence: isMissing ? 0 : question.wants === "definition" && !quotesBodies ? 0.5 : 1,
    notes: answer.notes,
    share: 1,
    keepsWhole: true,
    ...(handle && { handle }),
  };
}

/** The project's own code comes before its tests. What another kind of source returned is looked through here. */
async function filesOf({ name }: SymbolQuestion, all: FoundDocument[], stores: boolean): Promise<SymbolFile[]> {
  const files = new Map<string, SymbolFile>();
  for (const found of all.toSorted((a, b) => Number(!a.document.finding) - Number(!b.document.finding))) {
    const { text, finding, location = found.source, storable } = found.document;
    const isRepeat = files.get(location)?.text.text === text;
    if (isRepeat || (!finding && !text.includes(name))) continue;
    const isCode = isCodeFile(location);
    const definitions = found.document.definitions ?? (isCode ? definitionsByIndentation(text) : []);
    files.set(files.has(location) ? `${found.source}\0${found.rank}` : location, {
      found,
      // A name is data: a line break in it must not start a line that reads as ours.
      path: [...location.replace(/[\p{Cc}\u2028\u2029]/gu, " ")].slice(-LONGEST_PATH).join(""),
      text: new NumberedText(text),
      definitions,
      uses: finding?.uses ?? usesOf(text, location, name, { definitions }),
      handle: stores && isCode && storable !== false ? await hashText(text) : undefined,
    });
  }
  const isSecondary = ({ path }: SymbolFile) => Number(SECONDARY.test(path));
  return [...files.values()].sort((a, b) => isSecondary(a) - isSecondary(b));
}

function nearestNames(question: SymbolQuestion, files: SymbolFile[]): string[] {
  const all = files.flatMap(({ path, definitions }) => definitions.map((definition) => ({ ...definition, path })));
  return nearest(question, all).map((one) => `${qualifiedName(one)} (${one.path}:${one.signatureFrom})`);
}

function answerWithNames(question: SymbolQuestion, names: string[], fits: AnswerFits): Answer | undefined {
  const write = (count: number): Answer => ({
    sections: [],
    notes: [`[No definition of ${qualifiedName(question)} found. Nearest names: ${names.slice(0, count).join(", ")}]`],
  });
  const count = greatestFitting(names.length, (count) => fits(write(count)));
  return count > 0 ? write(count) : undefined;
}

function contextsOf({ file, passages, handle }: Section): Context[] {
  const { source, document } = file.found;
  const { location = source, metadata } = document;
  return passages.map((passage) => {
    const lines = { from: passage.startLine, to: passage.endLine };
    const place = { location: `${location}:${lineRange(lines)}`, document: location, lines };
    return { source, ...place, ...passage, ...(handle && { handle }), ...(metadata && { metadata }) };
  });
}

function asGrepPrints({ path, text, uses }: SymbolFile): string {
  const lines = new Map(uses.map(({ at }) => [text.lineAt(at), at]));
  return Array.from(lines, ([line, at]) => `${path}:${line}:${lineAround(text, at).text}\n`).join("");
}
