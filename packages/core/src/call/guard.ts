import { PyStreamMCPError } from "../errors.ts";
import { EXPAND_TOOL } from "../optimize/render/markers.ts";
import { hashText } from "../store/originals.ts";
import { type Store, scopedKey } from "../store/store.ts";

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
  // The result is in hand, and a full disk must not cost the caller that.
  await store.set("cache", scopedKey(scope, PREFIX + (await hashText(entry))), entry).catch(() => {});
}

/** Refuses arguments that hold a marker which we issued: the model is about to write a gap over real text. */
export async function refuseIssuedMarkers(store: Store, scope: string | undefined, args: unknown): Promise<void> {
  const suspects = new Set(JSON.stringify(args).match(MARKER));
  if (suspects.size === 0) return;
  for (const key of await store.keys("cache", scopedKey(scope, PREFIX))) {
    const [handleLine = "", ...markers] = (await store.get("cache", key))?.split("\n") ?? [];
    const held = markers.filter((marker) => suspects.has(marker));
    if (held.length === 0) continue;
    const handles = handleLine.split(" ").filter(Boolean);
    const originals = await Promise.all(handles.map((handle) => store.get("originals", scopedKey(scope, handle))));
    // A text about markers has some of its own.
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

/** Whether a key of the store's cache holds noted markers, which are no result. */
export function isMarkersKey(key: string): boolean {
  return key.includes(`:${PREFIX}`);
}
