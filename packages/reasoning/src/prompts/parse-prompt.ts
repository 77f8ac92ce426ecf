import { PyStreamMCPError } from "@pystreammcp/core/internal";
import { withoutNulls } from "@pystreammcp/core/internal/operations";
import { FormatProblem, hasFrontmatter, lineAt, parseFrontmatter } from "@pystreammcp/local/internal";
import * as z from "zod";
import { quoteProse } from "./loose-yaml.ts";
import type { Prompt } from "./prompt.ts";

const text = z
  .union([z.string(), z.number()], { error: ({ input }) => (input === undefined ? "is missing" : "must be text") })
  .transform((value) => String(value).trim())
  .refine((value) => value !== "", "is empty");

/** A number, also in quotes. */
function number(rule: string, holds: (value: number) => boolean) {
  return z
    .union([z.number(), z.string().trim().min(1, rule)], { error: rule })
    .transform(Number)
    .refine(holds, rule);
}

const limit = number("must be a whole number of 0 or more", (n) => Number.isSafeInteger(n) && n >= 0).optional();

const toolList = z
  .union([z.string(), z.array(z.string())], { error: "must be a list of names, or names separated by commas" })
  // Claude Code's `Bash(git add:*, git status)` is one name.
  .transform((given) => [...new Set([given].flat().flatMap((line) => line.match(/[^\s,;()]+(?:\([^()]*\))?/g) ?? []))]);

// Other keys belong to other programs that read the same files.
const frontmatter = z.object({
  name: text,
  description: text,
  model: text.optional(),
  temperature: number("must be a number from 0 to 2, such as 0.3", (n) => n >= 0 && n <= 2).optional(),
  tools: toolList.default([]),
  disallowedTools: toolList.optional(),
  budget: z
    .record(
      z.string(),
      z.strictObject({ hourly_limit: limit, daily_limit: limit }, { error: "takes only hourly_limit and daily_limit" }),
      { error: "must give limits by tool name" },
    )
    .optional(),
  color: text.optional(),
});

/** Reads one prompt or agent. Throws `unreadable_file`, naming `file` and the line. */
export function parsePrompt(source: string, file?: string): Prompt {
  try {
    return { ...parse(source), ...(file !== undefined && { file }) };
  } catch (cause) {
    if (!(cause instanceof FormatProblem)) throw cause;
    throw new PyStreamMCPError("unreadable_file", `${file ?? "prompt"}:${cause.line}: ${cause.message}.`, { cause });
  }
}

function parse(source: string): Prompt {
  const clean = source.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  if (!hasFrontmatter(clean)) {
    throw new FormatProblem(1, 'it has no frontmatter; start it with "---", a name, a description and "---"');
  }
  const quoted = quoteProse(clean);
  const { fields, spans, bodyStart } = parseFrontmatter(quoted);
  const { data, error } = frontmatter.safeParse(withoutNulls(fields));
  if (!data) {
    const { path = [], message } = error.issues[0] ?? {};
    throw new FormatProblem(lineAt(quoted, spans.get(String(path[0]))?.start ?? 0), `${path.join(".")} ${message}`);
  }
  const template = quoted.slice(bodyStart).trim();
  if (template === "") throw new FormatProblem(lineAt(quoted, bodyStart - 1), "there is no text after its frontmatter");
  const { model, tools, disallowedTools, budget, ...rest } = data;
  const limits = Object.entries(budget ?? {}).map(
    ([tool, { hourly_limit, daily_limit }]) =>
      [gatewayName(tool), { hourlyLimit: hourly_limit, dailyLimit: daily_limit }] as const,
  );
  return {
    ...rest,
    template,
    ...(model !== undefined && model.toLowerCase() !== "inherit" && { model }),
    tools: tools.map(gatewayName),
    ...(disallowedTools && { disallowedTools: disallowedTools.map(gatewayName) }),
    ...(budget && { budget: Object.fromEntries(limits) }),
  };
}

/** Claude Code writes `mcp__server__tool`, or `mcp__server` for all, where the gateway has `server_tool`. */
function gatewayName(written: string): string {
  const [prefix, server, ...parts] = written.split("__");
  if (prefix !== "mcp" || !server) return written;
  const tool = parts.join("__") || "*";
  return server === "pystreammcp" && tool !== "*" ? tool : `${server}_${tool}`;
}
