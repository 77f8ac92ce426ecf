import { parseSymbol, type SymbolName } from "../syntax/names.ts";

/** A question that may be about a symbol. Whether it is depends on what the code holds. */
export interface SymbolQuestion extends SymbolName {
  wants: "definition" | "calls" | "uses";
  /** Whether the name is spelt or marked as only code is, as in `parseConfig`, `run()` or "the function run". */
  looksLikeCode: boolean;
  /** Whether its words ask for a definition or for uses, where a bare name or "show me" might ask for anything. */
  isExplicit: boolean;
}

const SORT = "function|method|class|type|struct|interface|enum|trait|macro|constant|variable|symbol|component|hook";
const WORD = String.raw`[\p{L}_$][\p{L}\p{N}_$]*`;
const NAME = String.raw`(?:\(\*?\w+\)\.|#)?${WORD}(?:(?:\.#?|::~?|#|->)${WORD})*[?!]?(?:\(\))?`;
const SYMBOL = `(?:the )?(?:(?<before>${SORT}) )?(?<quote>[\`'"])?(?<name>[^\\s\`'"]+)[\`'"]?(?: (?<after>${SORT}))?`;
const ASK = "(?:(?:find|show|list|get|give|print|read|what are|what is|what's|where are|where is|who are)(?: me)? )?";
const ALL = "(?:(?:all|every)(?: of)? )?(?:the )?";
const WHO = "(?:who|what|(?:what|which) (?:code|\\w+s)|(?:places|code|functions|methods|files|everything) that)";
const WHERE = "(?:where(?: is| are|'s| does)?|is|everywhere)";
const WE = "where (?:do|does) (?:we|i|you|it|the code)";

const FORMS: [SymbolQuestion["wants"], boolean, string][] = [
  ["calls", true, `${ASK}${ALL}${WHO} (?:calls?|invokes?|instantiates?|(?:is|are) calling) @`],
  ["calls", true, `${ASK}${ALL}(?:callers?|calls?|call ?sites?|invocations?) (?:of|to|for) @`],
  ["calls", true, `${ASK}${WHERE} @ (?:is |gets? |being |ever )?(?:called|invoked|instantiated)(?: from)?`],
  ["calls", true, `(?:${WE} (?:call|invoke) @)`],
  ["calls", true, `${ASK}@ (?:callers|call ?sites)`],
  ["uses", true, `${ASK}${ALL}${WHO} (?:uses?|references?|imports?|(?:is|are) using) @`],
  ["uses", true, `${ASK}${ALL}(?:uses|usages?|references?|occurrences) (?:of|to|for) @`],
  ["uses", true, `${ASK}${WHERE} @ (?:is |gets? |being |ever |still )?(?:used|referenced|imported)`],
  ["uses", true, `${WE} (?:use|reference) @`],
  ["uses", true, `${ASK}@ (?:usages|references)`],
  ["definition", true, `${ASK}${WHERE} @ (?:is |gets? )?(?:defined|declared|implemented)`],
  [
    "definition",
    true,
    `${ASK}(?:the )?(?:full |whole )?(?:definitions?|declaration|implementations?|source(?: code)?|body|code) (?:of|for) @`,
  ],
  ["definition", true, `(?:${WE}|which file) (?:defines?|declares?|implements?) @`],
  ["definition", true, `${ASK}@(?:'s)? (?:definition|implementation|source code|body)`],
  ["definition", false, "how is @ (?:defined|implemented)"],
  ["definition", false, "(?:(?:show|find|print|read|get|give|open|where is|where's|def|func|fn)(?: me)? )?@"],
];
const POLITE = /^(?:please |(?:can|could) you (?:please )?(?:tell me )?|tell me )/i;
const EVERYWHERE =
  /(?:,? and (?:from )?where| anywhere)?(?: (?:in|across) (?:the|this|our) (?:code(?: ?base)?|repo(?:sitory)?|project))?(?:,? please)?$/i;
const LONGEST = 300;

/** The forms take milliseconds to compile, which a question with none of these words is spared. */
const CUES = {
  calls: /call|invo[kc]|instantiat/i,
  uses: /\bus(?:e|ag|ing)|referenc|import|occurrenc/i,
  definition: /defin|declar|implement|source|code|body/i,
};
const BARE_CUE = /^(?:\S+ ){0,2}\S+$|^(?:how is|where|show|find|print|read|get|give|open) /i;

const patterns = new Map<string, RegExp>();

function patternOf(form: string): RegExp {
  const pattern = patterns.get(form) ?? new RegExp(`^${form.replace("@", () => SYMBOL)}$`, "i");
  patterns.set(form, pattern);
  return pattern;
}

/** Nothing for a question that asks for more than a symbol's definition, calls or uses. English only. */
export function symbolQuestionIn(question: string): SymbolQuestion | undefined {
  if (question.length > LONGEST) return undefined;
  const text = question
    .replace(/\s+/g, " ")
    .trim()
    .replace(/ ?[?.]$/, "")
    .replace(POLITE, "")
    .replace(EVERYWHERE, "");
  for (const [wants, isExplicit, form] of FORMS) {
    if (!(isExplicit ? CUES[wants] : BARE_CUE).test(text)) continue;
    const { name: written, before, after, quote } = patternOf(form).exec(text)?.groups ?? {};
    if (written === undefined || !new RegExp(`^${NAME}$`, "u").test(written)) continue;
    const isSpeltAsCode = /[_$#(:.>]|\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}{2}/u.test(written);
    const looksLikeCode = isSpeltAsCode || quote === "`" || (isExplicit && (before ?? after) !== undefined);
    return { ...parseSymbol(written), wants, isExplicit, looksLikeCode };
  }
  return undefined;
}
