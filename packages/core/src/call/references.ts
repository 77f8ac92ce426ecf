import { PyStreamMCPError } from "../errors.ts";
import { isRecord } from "../records.ts";
import { outputText } from "../tools/output-text.ts";
import type { ProvidedTool, ToolResult } from "../tools/provider.ts";
import { resultText } from "./fit.ts";

/** The most steps in a workflow or a chain. */
export const MOST_STEPS = 32;

// `{{steps.1}}` or `{{steps.1.items[0].id}}`. Other text in braces, such as a template, is left alone.
const REFERENCE = /\{\{\s*steps\.(\d+)([.[][^{}]{0,200})?\s*\}\}/g;
const MOST_CHARACTERS = 64 * 1024 * 1024;

/** The numbers of the steps that `args` refers to. */
export function referredSteps(args: unknown): number[] {
  const found: number[] = [];
  mapStrings(args, (text) => found.push(...[...text.matchAll(REFERENCE)].map(([, step]) => Number(step))));
  return found;
}

/** Fills in references. One that is a whole string keeps its value's type. What is filled in is not read again. */
export function fillReferences(args: Record<string, unknown>, resultOf: (step: number) => ToolResult) {
  let size = 0;
  const lookUp = (reference: string, step = "", path = "") => {
    const keys = path
      .trim()
      .split(/[.[\]]/)
      .filter(Boolean);
    const result = resultOf(Number(step));
    const value = keys.length === 0 ? resultText(result) : exact(follow(dataOf(result), keys, reference), reference);
    size += outputText(value).length;
    if (size <= MOST_CHARACTERS) return value;
    throw new PyStreamMCPError("input_too_large", `The filled-in arguments pass ${MOST_CHARACTERS} characters.`);
  };
  const fill = (text: string) => {
    const [first] = text.matchAll(REFERENCE);
    if (first?.[0] === text) return lookUp(text, first[1], first[2]);
    return text.replace(REFERENCE, (reference, step, path) => outputText(lookUp(reference, step, path)));
  };
  return mapValues(args, (value) => mapStrings(value, fill));
}

/** For a step without arguments: the result's fields that the tool takes, or its text as the one required argument. */
export function cascadedArguments({ inputSchema }: ProvidedTool, result: ToolResult): Record<string, unknown> {
  const schema = isRecord(inputSchema) ? inputSchema : {};
  const taken = Object.keys(isRecord(schema.properties) ? schema.properties : {});
  const data = dataOf(result);
  const fields = Object.entries(isRecord(data) ? data : {}).filter(([name]) => taken.includes(name));
  if (fields.length > 0) return mapValues(Object.fromEntries(fields), (value) => exact(value, "The previous result"));
  const [only, ...others] = Array.isArray(schema.required) ? schema.required : [];
  return typeof only === "string" && others.length === 0 ? { [only]: resultText(result) } : {};
}

function dataOf(result: ToolResult): unknown {
  if (result.structuredContent !== undefined) return result.structuredContent;
  try {
    return JSON.parse(resultText(result));
  } catch {
    return undefined;
  }
}

function follow(data: unknown, keys: string[], reference: string): unknown {
  let value = data;
  for (const key of keys) {
    if (typeof value === "object" && value !== null && Object.hasOwn(value, key)) {
      value = Reflect.get(value, key);
      continue;
    }
    const there = Array.isArray(value)
      ? `a list of ${value.length}`
      : isRecord(value)
        ? `an object with ${Object.keys(value).slice(0, 12).join(", ") || "no keys"}`
        : "not a JSON object or list";
    throw new PyStreamMCPError("invalid_argument", `${reference} finds no "${key}": what is there is ${there}.`);
  }
  return value;
}

/** Parsing has rounded such a number, and a rounded id names another record. */
function exact(value: unknown, source: string): unknown {
  JSON.stringify(value, (_key, item) => {
    if (!Number.isInteger(item) || Number.isSafeInteger(item)) return item;
    throw new PyStreamMCPError("invalid_argument", `${source} holds an integer too large to pass on exactly.`);
  });
  return value;
}

function mapValues(object: Record<string, unknown>, change: (value: unknown) => unknown): Record<string, unknown> {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
}

function mapStrings(value: unknown, change: (text: string) => unknown): unknown {
  if (typeof value === "string") return change(value);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change));
  return isRecord(value) ? mapValues(value, (item) => mapStrings(item, change)) : value;
}
