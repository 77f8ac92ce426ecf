// A batch's queries and results live in the store, so its history holds only numbers.
import type { QueryResult, Store } from "@pystreammcp/core";
import { hashText } from "@pystreammcp/core/internal/store";
import { find, load, save } from "./payloads.ts";
import type { BatchItem, QueryFailure, QueryInput } from "./types.ts";

/** What became of the query at `index`. */
export type BatchOutcome = { index: number } & (
  | { result: QueryResult; error?: undefined }
  | { result?: undefined; error: QueryFailure }
);

// An activity reads one page, so its cost does not grow with the batch.
const PAGE = 20;
const pageName = ({ batchId, index }: BatchItem) => `batch:${batchId}:page:${Math.floor(index / PAGE)}`;
const resultName = ({ batchId, index }: BatchItem) => `batch:${batchId}:result:${index}`;
// Apart from the result, so that a late failure cannot replace one.
const failureName = ({ batchId, index }: BatchItem) => `batch:${batchId}:failure:${index}`;

/** Resolves to the batch's id, which is the same for the same `id` and queries. */
export async function saveQueries(store: Store, id: string, queries: readonly QueryInput[]): Promise<string> {
  const batchId = await hashText(JSON.stringify([id, queries]));
  for (let index = 0; index < queries.length; index += PAGE) {
    await save(store, pageName({ batchId, index }), queries.slice(index, index + PAGE));
  }
  return batchId;
}

export async function answerOnce(
  store: Store,
  item: BatchItem,
  answer: (query: QueryInput | undefined) => Promise<QueryResult>,
): Promise<void> {
  if (await find(store, resultName(item))) return;
  const page = await load<QueryInput[]>(store, pageName(item));
  await save(store, resultName(item), await answer(page[item.index % PAGE]));
}

export function saveFailure(store: Store, item: BatchItem, failure: QueryFailure): Promise<void> {
  return save(store, failureName(item), failure);
}

export async function loadOutcome(store: Store, item: BatchItem): Promise<BatchOutcome> {
  const { index } = item;
  const result = await find<QueryResult>(store, resultName(item));
  if (result) return { index, result };
  const error = await find<QueryFailure>(store, failureName(item));
  return error ? { index, error } : { index, result: await load<QueryResult>(store, resultName(item)) };
}
