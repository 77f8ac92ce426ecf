import type { History, Turn } from "@pystreammcp/core";
import { hashText } from "@pystreammcp/core/internal/store";
import type { Prompt } from "../sdk-types.ts";
import { isPassages } from "./passages.ts";

/** A user's message, with the conversation that led to it. */
export interface Question {
  /** Its position in the prompt. */
  at: number;
  text: string;
  history(): History;
  /** Stands for the text and the history. */
  digest: string;
}

/** The user's messages that have text. A history holds what the user and the assistant said, after `earlier`. */
export async function questionsOf(prompt: Prompt, earlier: History = []): Promise<Question[]> {
  const questions: Question[] = [];
  const turns: (Turn | string)[] = [...earlier];
  let digest = JSON.stringify(earlier);
  for (const [at, { role, content }] of prompt.entries()) {
    if (role !== "user" && role !== "assistant") continue;
    const text = content.flatMap((part) => (part.type === "text" && !isPassages(part) ? [part.text] : [])).join("\n");
    if (text.trim() === "") continue;
    // A chain, so that a long conversation is hashed once and not once for each question.
    digest = await hashText(JSON.stringify([digest, role, text]));
    const before = turns.length;
    if (role === "user") questions.push({ at, text, digest, history: () => turns.slice(0, before) });
    turns.push({ role, content: text });
  }
  return questions;
}
