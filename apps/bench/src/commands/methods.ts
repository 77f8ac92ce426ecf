import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { optimize } from "@pystreammcp/core";
import { headAndTail } from "../peers/head-and-tail.ts";
import type { CommandCase } from "./cases.ts";

export type Method = (one: CommandCase, maxTokens: number) => Promise<string>;

function withHints(fit: typeof optimize): Method {
  return async ({ output, command, exitCode }, maxTokens) => (await fit(output, { maxTokens, command, exitCode })).text;
}

async function optimizeOf(checkout: string): Promise<typeof optimize> {
  const entry = join(checkout, "packages", "core", "dist", "index.js");
  if (!existsSync(entry)) throw new Error(`--against needs a built checkout, but ${entry} does not exist.`);
  const core: { optimize: typeof optimize } = await import(pathToFileURL(entry).href);
  return core.optimize;
}

/** `against` is another checkout of this repository. A build that knows no hints ignores them. */
export async function commandMethods(against: string | undefined): Promise<Record<string, Method>> {
  return {
    "PyStreamMCP with hints": withHints(optimize),
    PyStreamMCP: async ({ output }, maxTokens) => (await optimize(output, { maxTokens })).text,
    ...(against !== undefined && { "the other build": withHints(await optimizeOf(against)) }),
    "head and tail": async ({ output }, maxTokens) => headAndTail(output, maxTokens),
  };
}
