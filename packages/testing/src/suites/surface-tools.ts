import type { LocalTool } from "@pystreammcp/core";
import * as z from "zod";
import type { MockMcpReply, MockMcpScript } from "../mcp/script.ts";

const lines = (count: number, line: (at: number) => string) => Array.from({ length: count }, (_, at) => line(at));

export const NOTE = '  a "short" note\twith 1.50, 日本語 and 😀\r\n\n';
export const EVIDENCE = "order 1234 was refunded after a chargeback";
export const LOG = lines(1500, (at) => (at === 1234 ? EVIDENCE : `order ${at} shipped from depot ${at % 7}`)).join(
  "\n",
);
export const FILE = lines(90, (at) => `export function step${at}(total) {\n  return total * ${at} + 1;\n}\n`).join(
  "\n",
);
export const FAILURE = "The disk is full.";

const TOOLS: { name: string; input?: z.ZodRawShape; readOnly?: boolean; text?: string; fails?: boolean }[] = [
  { name: "read_note", readOnly: true, text: NOTE },
  { name: "read_log", readOnly: true, text: LOG },
  { name: "read_file", input: { path: z.string() }, readOnly: true, text: FILE },
  { name: "write_file", input: { path: z.string(), content: z.string() }, text: "Written." },
  { name: "search", input: { pattern: z.string() }, readOnly: true, text: "No match." },
  { name: "fail", text: FAILURE, fails: true },
  { name: "fail_at_length", text: `${FAILURE}\n${LOG}`, fails: true },
];

export interface ReceivedCall {
  name: string;
  arguments: unknown;
}

/** The tools of `surfaceSuite`, as functions that record their calls and as a mock server's script. */
export function surfaceTools(): { tools: LocalTool[]; script: MockMcpScript; calls: ReceivedCall[] } {
  const calls: ReceivedCall[] = [];
  const both = TOOLS.map(({ name, input: shape = {}, readOnly = false, text = "", fails }) => {
    const definition = { name, description: name.replaceAll("_", " "), annotations: { readOnlyHint: readOnly } };
    // Loose, so that an argument which the surface should have taken out is recorded.
    const input = z.looseObject(shape);
    const run = (args: unknown) => {
      calls.push({ name, arguments: args });
      if (fails) throw new Error(text);
      return text;
    };
    const reply: MockMcpReply = fails ? { result: { content: [{ type: "text", text }], isError: true } } : { text };
    return {
      local: { ...definition, input, run },
      scripted: { ...definition, inputSchema: z.toJSONSchema(input), reply },
    };
  });
  return { tools: both.map(({ local }) => local), script: { tools: both.map(({ scripted }) => scripted) }, calls };
}
