import {
  type CodeDocument,
  definitionsByIndentation,
  distanceBetween,
  type FileSyntax,
  isCodeFile,
  offsetsOfName,
  type SymbolQuestion,
  usesOf,
} from "@pystreammcp/core/internal/code";
import { syntaxOf } from "../code/file-syntax.ts";
import { decodeText } from "../documents/plain-text.ts";
import { readBytes } from "../documents/read-bytes.ts";
import { isMissing, reasonOf } from "../paths/file-errors.ts";
import { locationOf } from "../paths/location.ts";
import { Pacer } from "../scheduling/pacer.ts";
import type { CorpusFile } from "../search-index/corpus.ts";
import type { SkippedPath } from "../walk/walk.ts";

/** The share of a source's files that must be code for it to count as a code base. */
const CODEBASE_SHARE = 0.25;
/** In characters, for one question. Further files are read by indentation, which is many times faster. */
const MOST_PARSED = 8 * 1024 * 1024;
/** In characters. Further files that have the name are reported as left out. */
const MOST_HELD = 128 * 1024 * 1024;
const MOST_NEAR_WORDS = 12;
/** HTML is read as it is, since its scripts may call the name. */
const PACKED = /\.(?:pdf|docx)$/i;
/** A shorter last part, as in `README.md`, is more likely an extension. */
const SHORTEST_MISSPELT = 5;
const WORD = /[\p{L}_$][\p{L}\p{N}_$]{2,}/gu;

/**
 * Every file that has a name as a whole word, with its definitions and the name's uses. If none has, the files with
 * names like it. The files themselves are read: the index holds stems, and may cut a word in another place.
 */
export async function findSymbol(
  question: SymbolQuestion,
  files: readonly CorpusFile[],
  cwd: string,
  signal: AbortSignal,
): Promise<{ documents: CodeDocument[]; unread: SkippedPath[] }> {
  const { name, looksLikeCode, isExplicit, wants } = question;
  const pacer = new Pacer(signal);
  const code = files.filter(({ path }) => isCodeFile(path));
  const inCodebase = code.length >= files.length * CODEBASE_SHARE;
  const documents: CodeDocument[] = [];
  const unread: SkippedPath[] = [];
  let [parsed, held] = [0, 0];

  async function* texts(among: readonly CorpusFile[]) {
    for (const file of among) {
      if (pacer.due) await pacer.pause();
      try {
        yield { file, text: decodeText(readBytes(file.realPath).bytes) };
      } catch (error) {
        if (!isMissing(error)) unread.push({ path: file.path, reason: reasonOf(error) });
      }
    }
  }
  async function syntaxIn(text: string, path: string): Promise<FileSyntax> {
    if (!isCodeFile(path)) return { definitions: [] };
    const syntax = parsed < MOST_PARSED ? await syntaxOf(text, path) : undefined;
    if (syntax) parsed += text.length;
    return syntax ?? { definitions: definitionsByIndentation(text) };
  }
  async function collect(among: readonly CorpusFile[], words: string[]): Promise<void> {
    for await (const { file, text } of texts(among)) {
      if (!words.some((word) => offsetsOfName(text, word).length > 0)) continue;
      const { path, fields } = file;
      held += text.length;
      if (held > MOST_HELD) {
        unread.push({ path, reason: "it has the name, but so do too many other files; narrow the search" });
        continue;
      }
      const syntax = await syntaxIn(text, path);
      documents.push({
        text,
        location: locationOf(path, cwd),
        definitions: syntax.definitions,
        finding: { uses: usesOf(text, path, name, syntax), inCodebase },
        ...(Object.keys(fields).length > 0 && { metadata: structuredClone(fields) }),
      });
    }
  }

  await collect(code, [name]);
  const mayBeMisspelt =
    inCodebase && (isExplicit ? looksLikeCode || wants === "calls" : looksLikeCode && name.length >= SHORTEST_MISSPELT);
  if (documents.length === 0 && !mayBeMisspelt) return { documents, unread };
  await collect(
    files.filter(({ path }) => !isCodeFile(path) && !PACKED.test(path)),
    [name],
  );
  if (documents.length > 0) return { documents, unread };

  const distances = new Map<string, number | undefined>();
  for await (const { text } of texts(code))
    for (const word of text.match(WORD) ?? [])
      if (!distances.has(word)) distances.set(word, distanceBetween(name, word));
  const near = [...distances].flatMap(([word, distance]) => (distance === undefined ? [] : [{ word, distance }]));
  const words = near.sort((a, b) => a.distance - b.distance).map(({ word }) => word);
  if (words.length > 0) await collect(code, words.slice(0, MOST_NEAR_WORDS));
  return { documents, unread };
}
