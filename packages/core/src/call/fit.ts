import type { Agent } from "../agent/agent.ts";
import { PyStreamMCPError } from "../errors.ts";
import type { CallOptions } from "../optimize/optimize.ts";
import type { OptimizeResult } from "../optimize/result.ts";
import { isRecord } from "../records.ts";
import { fitsBudget, surelyFits } from "../tokens/budget.ts";
import { outputText } from "../tools/output-text.ts";
import type { ContentBlock, ResultPolicy, ToolResult } from "../tools/provider.ts";
import { noteMarkers } from "./guard.ts";

export interface FitResultOptions extends CallOptions {
  /** What the caller wants from the result. */
  query?: string | undefined;
  /** The call's own budget. */
  maxTokens?: number | undefined;
  policy?: ResultPolicy | undefined;
}

const FILE_ARGUMENT = /^(?:(?:file_?|absolute_?|relative_?)?paths?|file(?:_?name)?s?|target_file)$/i;

/** Images, audio and binary resources of one result, in base64 characters. */
const MOST_MEDIA = 32 * 1024 * 1024;

export function budgetOf(agent: Agent, { query, maxTokens, policy = {} }: FitResultOptions): number {
  const hasQuery = Boolean(query?.trim());
  const ofTool = (hasQuery ? undefined : policy.maxTokensWithoutQuery) ?? policy.maxTokens;
  return agent.budget(maxTokens ?? ofTool ?? agent.toolBudget(hasQuery)).maxTokens;
}

/** Whether a call's arguments name a file. */
export function namesFile(args: unknown): boolean {
  return isRecord(args) && Object.keys(args).some((name) => FILE_ARGUMENT.test(name));
}

/** The one file that a call's arguments name. */
function filenameIn(args: unknown): string | undefined {
  const names = Object.entries(isRecord(args) ? args : {}).flatMap(([name, value]) =>
    FILE_ARGUMENT.test(name) ? value : [],
  );
  return names.length === 1 && typeof names[0] === "string" ? names[0] : undefined;
}

/**
 * The only place where a tool's output is cut. Without a query, a file is cut into pages, since a model that edits it
 * needs it in one piece. The markers are noted for the guard. Returns nothing if the text fits.
 */
export async function fitToolText(
  agent: Agent,
  text: string,
  args: unknown,
  options: FitResultOptions,
): Promise<OptimizeResult | undefined> {
  const { query, scope, signal, policy } = options;
  if (policy?.passthrough) return undefined;
  const maxTokens = budgetOf(agent, options);
  const storeOriginal = policy?.storeOriginals;
  const contiguous = namesFile(args);
  const fitted = await agent.optimize(text, {
    query,
    maxTokens,
    scope,
    signal,
    contiguous,
    filename: filenameIn(args),
    storeOriginal,
  });
  if (fitted.text === text) return undefined;
  await noteMarkers(agent.store, scope, fitted.text);
  return fitted;
}

/** A result that fits passes whole. One that does not becomes one fitted text beside its media. */
export async function fitForModel(
  agent: Agent,
  result: ToolResult,
  args: unknown,
  options: FitResultOptions,
): Promise<{ result: ToolResult; fitted?: OptimizeResult | undefined }> {
  if (options.policy?.passthrough) return { result };
  const { content, structuredContent, ...rest } = result;
  const media = content.filter((block) => mediaOf(block) !== undefined);
  const size = media.reduce((sum, block) => sum + (mediaOf(block)?.length ?? 0), 0);
  if (size > MOST_MEDIA) {
    const message = `The tool ran, but its images, audio and binary data take ${size} bytes; the limit is ${MOST_MEDIA}.`;
    throw new PyStreamMCPError("input_too_large", message);
  }

  const texts = content.filter((block) => mediaOf(block) === undefined).map(textOf);
  const structured = structuredContent === undefined ? [] : [outputText(structuredContent)];
  const everything = [...texts, ...structured].join("\n");
  const budget = agent.budget(budgetOf(agent, options));
  // Most results are small, and this spares them the loading of a tokenizer.
  if (surelyFits(everything, budget)) return { result };

  const text = structured.length > 0 && repeats(structuredContent, texts) ? texts.join("\n") : everything;
  const fitted = await fitToolText(agent, text, args, options);
  if (!fitted && (text === everything || (await fitsBudget(everything, budget)))) return { result };
  if (!fitted) return { result: { ...rest, content } };
  return { result: { ...rest, content: [{ type: "text", text: fitted.text }, ...media] }, fitted };
}

function mediaOf(block: ContentBlock): string | undefined {
  if (block.type === "image" || block.type === "audio") return block.data;
  return block.type === "resource" && "blob" in block.resource ? block.resource.blob : undefined;
}

function textOf(block: ContentBlock): string {
  if (block.type === "text") return block.text;
  if (block.type === "resource" && "text" in block.resource) return `${block.resource.uri}\n${block.resource.text}`;
  return JSON.stringify(block);
}

/** The text of a result's blocks, with a mark for each that is not text. */
export function resultText({ content, structuredContent }: ToolResult): string {
  const texts = content.map((block) => (mediaOf(block) === undefined ? textOf(block) : `[${block.type} data]`));
  return texts.length > 0 ? texts.join("\n") : outputText(structuredContent);
}

/** Servers send their structured content again as text: as its JSON, or as the one value that it wraps. */
function repeats(structured: unknown, texts: string[]): boolean {
  const wrapped = isRecord(structured) ? Object.values(structured) : [];
  const forms = (wrapped.length === 1 ? [structured, ...wrapped] : [structured]).map(outputText);
  return texts.some((text) => forms.includes(text) || forms.includes(compact(text)));
}

function compact(json: string): string {
  try {
    return JSON.stringify(JSON.parse(json));
  } catch {
    return json;
  }
}
