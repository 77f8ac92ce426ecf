import { PyStreamMCPError } from "../errors.ts";

/** One earlier message of a conversation. Only those whose role is "user" are searched with. */
export interface Turn {
  role: string;
  content: string;
}

/** Turns a follow-up into a question that stands alone, for instance with a model. */
export type Rewrite = (
  question: string,
  history: readonly Turn[],
  options: { signal?: AbortSignal | undefined },
) => string | PromiseLike<string>;

/** Oldest first. A string is a message of the user's. */
export type History = readonly (Turn | string)[];

export function turnsOf(history: History): Turn[] {
  const isTurn = (turn: Turn | string) =>
    typeof turn === "string" || (typeof turn?.role === "string" && typeof turn.content === "string");
  if (!Array.isArray(history) || !history.every(isTurn)) {
    const message = "history must be a list of strings, or of { role, content } with content as a string.";
    throw new PyStreamMCPError("invalid_argument", message);
  }
  return history.map((turn) => (typeof turn === "string" ? { role: "user", content: turn } : turn));
}
