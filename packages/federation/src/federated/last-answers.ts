import { hashText, scopedKey } from "@pystreammcp/core/internal/store";
import * as z from "zod";
import type { OrchestrationContext } from "../operations/define.ts";

const KEPT_MS = 24 * 60 * 60 * 1000;

/** The last good answer to one request, for `use_cache`. A store that fails is a miss. */
export async function lastAnswer<Answer>(
  { agent: { store, registry }, orchestrator }: OrchestrationContext,
  scope: string | undefined,
  request: unknown,
  schema: z.ZodType<Answer>,
) {
  // Other configs may share the store, and give the same names to other data.
  const sources = registry
    .listSources({ scope })
    .map(({ name, description, metadata }) => [name, description, metadata]);
  const servers = orchestrator.servers().map(({ name, endpoint }) => [name, endpoint]);
  const key = scopedKey(scope, `federated:${await hashText(JSON.stringify([request, sources, servers]))}`);
  return {
    async read() {
      try {
        const stored = await store.get("cache", key);
        return stored ? z.object({ at: z.string(), answer: schema }).parse(JSON.parse(stored)) : undefined;
      } catch {
        return undefined;
      }
    },
    forget: () => store.delete("cache", key).catch(() => {}),
    write: (answer: Answer) =>
      store
        .set("cache", key, JSON.stringify({ at: new Date().toISOString(), answer }), { ttlMs: KEPT_MS })
        .catch(() => {}),
  };
}
