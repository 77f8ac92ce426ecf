import type { Agent } from "../agent/agent.ts";
import type { QueryOptions, QueryResult } from "../agent/types.ts";
import { noteMarkers } from "../call/guard.ts";
import { PyStreamMCPError } from "../errors.ts";

/**
 * `query` for a retriever, whose list of documents has no room for anything else. So the notes for the model end the
 * last document's text, and a failure that left no document is thrown.
 */
export async function retrieve(agent: Agent, question: string, options: QueryOptions): Promise<QueryResult> {
  const result = await agent.query(question, options);
  await noteMarkers(agent.store, options.scope, result.text);
  const { documents, warnings } = result;
  const last = documents.at(-1);
  if (last) {
    // Taken from `text`, which holds only the notes that the budget has room for.
    const notes = result.text.slice(documents.map(({ text }) => text).join("\n\n").length);
    return { ...result, documents: documents.with(-1, { ...last, text: last.text + notes }) };
  }
  const failed = warnings.find(({ code }) => code === "source_failed" || code === "source_timeout");
  if (!failed) return result;
  const code = failed.code === "source_timeout" ? failed.code : "source_failed";
  throw new PyStreamMCPError(code, failed.message, { cause: failed.cause });
}
