import * as z from "zod";
import type { SourceDocument } from "../discovery/source.ts";
import type { Definition } from "../syntax/definition.ts";
import { definitionsNamed } from "../syntax/names.ts";
import type { Use } from "../syntax/uses.ts";
import type { SymbolQuestion } from "./question.ts";

/** What a source found of a symbol in one file. Such a file is outside the limit on a source's documents. */
export interface Finding {
  /** None in a file that is there for a name like the one that was asked for. */
  uses: Use[];
  /** Whether much of the source is code, so that an everyday word may well be a name in it. */
  inCodebase: boolean;
}

export interface CodeDocument extends SourceDocument {
  definitions?: Definition[] | undefined;
  finding?: Finding | undefined;
}

const line = z.int().min(1);

export const codeFields = {
  definitions: z
    .array(
      z.object({
        name: z.string(),
        kind: z.enum(["function", "type", "group", "variable", "field"]),
        owner: z.string(),
        from: line,
        to: line,
        codeFrom: line,
        signatureFrom: line,
        signatureTo: line,
        nameAt: z.number(),
        isDeclaration: z.boolean(),
      }),
    )
    .optional()
    .catch(undefined),
  finding: z
    .object({
      uses: z.array(
        z.object({ at: z.number(), role: z.enum(["call", "reference", "import", "definition", "mention"]) }),
      ),
      inCodebase: z.boolean(),
    })
    .optional()
    .catch(undefined),
};

/** Whether these files show that the question is about a symbol of theirs, and not about a word of some prose. */
export function isAboutSymbol(question: SymbolQuestion, documents: readonly CodeDocument[]): boolean {
  const { wants, looksLikeCode, isExplicit, name } = question;
  const found = documents.filter(({ finding }) => finding);
  const has = (...roles: Use["role"][]) =>
    found.some(({ finding }) => finding?.uses.some(({ role }) => roles.includes(role)));
  const inCodebase = found.some(({ finding }) => finding?.inCodebase);
  const defined = found.flatMap(({ definitions = [], location }) =>
    definitionsNamed(definitions, isExplicit ? { name, owner: "" } : question, location),
  );
  const isMajor = ({ kind }: Definition) => kind === "function" || kind === "type";
  if (!isExplicit) return inCodebase && (looksLikeCode ? defined.length > 0 : defined.some(isMajor));
  if (wants === "calls" && has("call")) return true;
  if (looksLikeCode) return defined.length > 0 || (inCodebase && has("call", "reference", "import"));
  return (inCodebase || wants === "calls") && defined.length > 0;
}
