import type { ReadResourceResult } from "@modelcontextprotocol/server";
import type { CallOptions, ContentBlock } from "@pystreammcp/core";
import { fitForModel } from "@pystreammcp/core/internal/calls";
import type { Backend } from "./backend.ts";

/** A resource is read as a file is: whole if it fits, and otherwise its first page with a handle. */
export async function fitResource(
  { agent, orchestrator }: Backend,
  uri: string,
  read: ReadResourceResult,
  { scope, signal }: CallOptions,
): Promise<ReadResourceResult> {
  // An app's page is for the client to show. No model reads it, and half of it would not run.
  const texts = read.contents.filter((part) => "text" in part).filter(({ uri }) => !uri.startsWith("ui://"));
  const [first] = texts;
  if (!first) return read;

  const content = texts.map(
    (resource): ContentBlock =>
      texts.length === 1 ? { type: "text", text: resource.text } : { type: "resource", resource },
  );
  const policy = orchestrator?.resourcePolicy(uri);
  const { fitted } = await fitForModel(agent, { content }, { file: first.uri }, { scope, signal, policy });
  if (!fitted) return read;
  const cut = new Set<unknown>(texts);
  const rest = read.contents.filter((part) => !cut.has(part));
  // A page of JSON is no longer JSON.
  return { ...read, contents: [{ uri: first.uri, mimeType: "text/plain", text: fitted.text }, ...rest] };
}
