// What `contextMiddleware` and `historyMiddleware` know of each other.
import type { CallParams, Prompt, PromptPart } from "../sdk-types.ts";

/** The mark is beside the text, so nothing that a user types can imitate it. */
export function passagesPart(text: string): Extract<PromptPart, { type: "text" }> {
  return { type: "text", text, providerOptions: { pystreammcp: { passages: true } } };
}

export function isPassages(part: PromptPart): boolean {
  return part.type === "text" && part.providerOptions?.pystreammcp?.passages === true;
}

interface Fitting {
  /** The prompt before anything in it gave way. */
  given: Prompt;
  fit(params: CallParams): Promise<Prompt>;
}

const fittings = new WeakMap<Prompt, Fitting>();

/** A history budget that is listed first has not seen the passages. This lets it be applied again, with them. */
export function noteFitted(prompt: Prompt, fitting: Fitting): void {
  fittings.set(prompt, fitting);
}

export function fittingOf(prompt: Prompt): Fitting | undefined {
  return fittings.get(prompt);
}
