import type { Call } from "../calls/call.ts";
import type { Runtime } from "../calls/runtime.ts";

/** Projects share this machine's store, so a client's state is keyed by its project too. */
export function clientKey({ settings }: Runtime, { options }: Call, what: string): string {
  return `${what}:${JSON.stringify([settings.projectId, options.scope ?? null])}`;
}
