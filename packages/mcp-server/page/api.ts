import type { CallDetail, Range, Report, Trial } from "../src/surfaces/dashboard/schema.ts";

const KEY_ITEM = "pystreammcp-key";

export class KeyNeeded extends Error {}

/** The key lasts as long as the tab, and travels only in a header. */
export const savedKey = {
  get: () => sessionStorage.getItem(KEY_ITEM),
  set: (key: string) => sessionStorage.setItem(KEY_ITEM, key),
  forget: () => sessionStorage.removeItem(KEY_ITEM),
};

/** The path is relative to the page, so it keeps any mount prefix. */
async function request<Reply>(path: string, init: RequestInit = {}): Promise<Reply> {
  const key = savedKey.get();
  const headers = { "Content-Type": "application/json", ...(key && { "X-API-Key": key }) };
  const response = await fetch(`dashboard/${path}`, { ...init, headers }).catch((cause: unknown) => {
    throw new Error("The server cannot be reached.", { cause });
  });
  if (response.status === 401) throw new KeyNeeded("The key was not accepted.");
  if (response.ok) return response.json();
  const { message }: { message?: string } = await response.json().catch(() => ({}));
  throw new Error(message ?? `The server answered ${response.status}.`);
}

export const fetchReport = (range: Range, signal: AbortSignal) => request<Report>(`data?range=${range}`, { signal });

export const fetchCall = (id: string) => request<CallDetail>(`calls/${encodeURIComponent(id)}`);

export const tryQuestion = (text: string, max_tokens: number | undefined) =>
  request<Trial>("try", { method: "POST", body: JSON.stringify({ text, max_tokens }) });

export function asError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(String(thrown));
}
