import { PyStreamMCPError } from "../errors.ts";
import { extractQueryTerms } from "../ranking/query.ts";
import { untilAborted } from "../until-aborted.ts";
import { isSmallTalk } from "./small-talk.ts";
import { type History, type Rewrite, turnsOf } from "./turns.ts";

/** What is searched for. */
export interface Asked {
  text: string;
  /** For a follow-up: the user's messages that it leans on. */
  earlier?: string | undefined;
}

const CONTINUES =
  /^\W*(?:(?:ok|okay|thanks|great|right)\W+)?(?:and|but|also|so|then|or|what about|how about|what if)\b/i;
// "Is it possible" and "a file that holds" point at nothing earlier.
const POINTS_BACK =
  /\b(?:its|they|them|their|those|these|ones|the same|instead|as well|too\W*$|there\W*$|one\W*$)|\b(?:it(?! (?:possible|ok|okay|safe|true|allowed|necessary|take)\b)|(?<=\b(?:do|does|is|was|can|will|would|for|of|to|with|in|on|about|if|turn|change|set) )th(?:at|is)|th(?:at|is)(?=\W*$))\b/i;
/** A question with no more key words than this has hardly a subject of its own. */
const FEW_WORDS = 2;
/** With more key words than this, a question brings its own "it". */
const MANY_WORDS = 6;
const MOST_TURNS = 3;
const LONGEST_TURN = 300;

/** What to search for, given the conversation so far. Nothing comes back for small talk. */
export async function resolveQuestion(
  text: string,
  { history, rewrite, signal }: { history?: History | undefined; rewrite?: Rewrite | undefined; signal?: AbortSignal },
): Promise<Asked | undefined> {
  const turns = turnsOf(history ?? []);
  // Outside a conversation, a bare "hello" may be a word to look up.
  if (isSmallTalk(text) && (history !== undefined || !/^\s*[\p{L}]+\s*$/u.test(text))) return undefined;
  if (turns.length === 0) return { text };
  if (rewrite) {
    const rewritten = await untilAborted(signal, async () => rewrite(text, turns, { signal }));
    if (typeof rewritten !== "string") throw new PyStreamMCPError("invalid_argument", "rewrite must return a string.");
    return rewritten.trim() === "" ? undefined : { text: rewritten };
  }

  // Back to the last question that stood alone: that is where the subject was named.
  const earlier: string[] = [];
  let leans = isFollowUp(text);
  for (const { role, content } of turns.toReversed()) {
    if (!leans) break;
    if (role !== "user" || content === text || content.trim() === "" || isSmallTalk(content)) continue;
    earlier.unshift(content.slice(0, LONGEST_TURN));
    leans = CONTINUES.test(content) || pointsBack(content);
  }
  // In a long chain, the opening question and the latest ones say most.
  earlier.splice(1, Math.max(0, earlier.length - MOST_TURNS));
  return earlier.length > 0 ? { text, earlier: earlier.join(" ") } : { text };
}

/** For whatever takes one string. */
export function inOneText({ text, earlier }: Asked): string {
  return earlier === undefined ? text : `${earlier} ${text}`;
}

function isFollowUp(text: string): boolean {
  return CONTINUES.test(text) || pointsBack(text) || extractQueryTerms(text).length <= FEW_WORDS;
}

function pointsBack(text: string): boolean {
  return extractQueryTerms(text).length <= MANY_WORDS && POINTS_BACK.test(text);
}
