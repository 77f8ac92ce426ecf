// `createAgent` needs the expand tool of `wrapTools` and of every middleware to be one object, which therefore cannot
// hold the `maxTokens` of any of them. The limit is stored beside each handle instead.

import type { Agent } from "@pystreammcp/core";
import { isRecord } from "@pystreammcp/core/internal";
import { type Operation, withinBudget } from "@pystreammcp/core/internal/operations";
import { scopedKey } from "@pystreammcp/core/internal/store";

const HANDLE = /handle=([0-9a-f]{16})/g;

const keyOf = (scope: string | undefined, handle: unknown) => scopedKey(scope, `budget:${handle}`);

/** Records the most that one page of each handle in `text` may take, or that there is no limit. */
export async function noteBudget({ store }: Agent, scope: string | undefined, text: string, most: number | undefined) {
  const keys = new Set([...text.matchAll(HANDLE)].map(([, handle]) => keyOf(scope, handle)));
  // A store that cannot be written has no original to expand either.
  await Promise.allSettled(
    [...keys].map((key) => (most === undefined ? store.delete("cache", key) : store.set("cache", key, String(most)))),
  );
}

/** The expand operation, held to the limit of the handle that it is given. */
export function withHandleBudgets({ store }: Agent, expand: Operation): Operation {
  return {
    ...expand,
    async run(args, call) {
      const key = keyOf(call?.scope, isRecord(args) && args.handle);
      const most = await store.get("cache", key).catch(() => undefined);
      return expand.run(withinBudget(args, most === undefined ? undefined : Number(most)), call);
    },
  };
}
