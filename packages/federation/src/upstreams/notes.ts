import type { Catalogue } from "./catalogue.ts";
import type { ServerStatus } from "./types.ts";
import type { Upstream } from "./upstream.ts";

/** Of each end of an error: its start says what happened, and its end is the end of the server's stderr. */
const SHOWN = 120;

export function statusOf(upstream: Upstream, catalogue: Catalogue): ServerStatus {
  const { name, config, endpoint, status, error } = upstream;
  const toolCount = catalogue.countOf(upstream);
  return { name, description: config.description, endpoint, status, toolCount, ...(error && { error: error.message }) };
}

/** What a model must know about a list of tools: which are missing from it, and which will fail. */
export function notesOn(upstreams: readonly Upstream[]): string[] {
  const starting = upstreams.filter(({ status, tools }) => status === "starting" && !tools).map(({ name }) => name);
  const down = upstreams.filter(({ status }) => status === "unavailable");
  return [
    ...(starting.length > 0 ? [`Still starting, so their tools are missing: ${starting.join(", ")}`] : []),
    ...down.map(({ name, tools, error }) =>
      `${name} is down, so its tools ${tools ? "may fail" : "are missing"}. ${brief(error?.message ?? "")}`.trim(),
    ),
  ];
}

function brief(message: string): string {
  const characters = [...message.replace(/\s+/g, " ")];
  if (characters.length > 2 * SHOWN) characters.splice(SHOWN, characters.length - 2 * SHOWN, " … ");
  return characters.join("");
}
