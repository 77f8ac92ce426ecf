import { type Agent, PyStreamMCPError, type Warning } from "@pystreammcp/core";
import { fitsBudget, mostThatFit, resolveBudget } from "@pystreammcp/core/internal";
import { hashText, saveOriginal } from "@pystreammcp/core/internal/store";
import type { AskOptions, CheckedAnswer } from "./types.ts";

/** The fields, the marks of what is left out and a handle, with room for a few words. */
const FEWEST_TOKENS = 100;

/** Refuses before anything is paid for. */
export async function requireRoom(agent: Agent, maxTokens: number | undefined): Promise<void> {
  const { limit } = await resolveBudget(agent.budget(maxTokens));
  if (limit >= FEWEST_TOKENS) return;
  const message = `A checked answer takes at least ${FEWEST_TOKENS} tokens, and the budget leaves ${limit}. Raise it.`;
  throw new PyStreamMCPError("budget_too_small", message);
}

/** The reply as JSON within the budget. Sources go first, then the ends of the texts; the verdict always stays. */
export async function fitReply(checked: CheckedAnswer, { agent, maxTokens, scope }: AskOptions) {
  const { answer, sources, toolUsed, confidence, verdict, criticReason, revisions } = checked;
  const whole = { answer, sources, tool_used: toolUsed, confidence, verdict, critic_reason: criticReason, revisions };
  const budget = agent.budget(maxTokens);
  const warnings: Warning[] = [];
  if (await fitsBudget(JSON.stringify(whole), budget)) return { text: JSON.stringify(whole), warnings };

  const original = JSON.stringify(whole, null, 1);
  const hash = await hashText(original);
  const unsaved = await saveOriginal(agent.store, scope, hash, original);
  if (unsaved) warnings.push(unsaved);
  const handle = unsaved ? undefined : hash;
  const write = (shown: number, length: number) =>
    JSON.stringify({
      ...whole,
      answer: cut(answer, length),
      sources: sources.slice(0, shown),
      critic_reason: cut(criticReason, Math.floor(length / 3)),
      omitted_sources: sources.length - shown || undefined,
      handle,
    });
  const fewest = (await fitsBudget(write(1, 100), budget)) ? Math.min(1, sources.length) : 0;
  const longest = Math.max(answer.length, 3 * criticReason.length);
  const length = await mostThatFit(longest, (count) => write(fewest, count), budget);
  const more = await mostThatFit(sources.length - fewest, (count) => write(fewest + count, length), budget);
  return { text: write(fewest + more, length), ...(handle && { handle }), warnings };
}

/** Ends between words where there are any, since half a number reads as another number. */
function cut(text: string, length: number): string {
  if (text.length <= length) return text;
  const space = text.lastIndexOf(" ", length);
  const kept = text.slice(0, space > length - 40 ? Math.max(0, space) : length).replace(/[\ud800-\udbff]$/, "");
  return `${kept} [… ${text.length - kept.length} characters]`.trimStart();
}
