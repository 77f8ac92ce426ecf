import { PyStreamMCPError } from "../errors.ts";
import { EXPAND_TOOL } from "../optimize/render/markers.ts";
import { hashText } from "../store/originals.ts";
import { type Store, scopedKey } from "../store/store.ts";
import { outputText } from "../tools/output-text.ts";
import type { ProvidedTool } from "../tools/provider.ts";

// Short, so that a line of opening brackets is not scanned again from each of them.
const MARKER = /\[… \d[^[\]\n]{0,160}\]|\[\+\d+ more like[^[\]\n]{0,40}\]/g;
const HANDLE = /handle=([0-9a-f]{16})/g;
const PREFIX = "markers:";

/** Remembers the gap markers in a text that a model is about to read, with the handles beside them. */
export async function noteMarkers(store: Store, scope: string | undefined, text: string): Promise<void> {
  const markers = text.match(MARKER);
  if (!markers) return;
  const handles = [...text.matchAll(HANDLE)].map(([, handle]) => handle);
  const entry = [[...new Set(handles)].join(" "), ...new Set(markers)].join("\n");
  // A store that cannot be written must not fail a call that already has its result.
  await store.set("cache", scopedKey(scope, PREFIX + (await hashText(entry))), entry).catch(() => {});
}

/**
 * Rejects if a tool that may write is given a marker that we issued: the model is about to write a gap over real text.
 * Returns no promise if there is nothing to look up, for a caller that has to start the tool synchronously.
 */
export function guardCall(
  { store }: { store: Store },
  { annotations }: Pick<ProvidedTool, "annotations">,
  args: unknown,
  scope: string | undefined,
): Promise<void> | undefined {
  const suspects = annotations?.readOnlyHint === true ? null : outputText(args).match(MARKER);
  return suspects ? refuseIssued(store, scope, new Set(suspects)) : undefined;
}

async function refuseIssued(store: Store, scope: string | undefined, suspects: Set<string>): Promise<void> {
  for (const key of await store.keys("cache", scopedKey(scope, PREFIX))) {
    const [handleLine = "", ...markers] = (await store.get("cache", key))?.split("\n") ?? [];
    const held = markers.filter((marker) => suspects.has(marker));
    if (held.length === 0) continue;
    const handles = handleLine.split(" ").filter(Boolean);
    const originals = await Promise.all(handles.map((handle) => store.get("originals", scopedKey(scope, handle))));
    // A marker that the original itself contains is real text.
    const issued = held.find((marker) => !originals.some((original) => original?.includes(marker)));
    if (issued === undefined) continue;
    const remedy = handles.length > 0 ? `Read it with ${EXPAND_TOOL} handle=${handles.join(" or ")}` : "Fetch it again";
    throw new PyStreamMCPError(
      "tool_refused",
      `Nothing was sent: the arguments hold the marker ${issued}, which stands for text that you have not seen. ` +
        `${remedy}, and send the real text.`,
    );
  }
}

/** Whether a key of the store's cache holds noted markers rather than a result. */
export function isMarkersKey(key: string): boolean {
  return key.includes(`:${PREFIX}`);
}
