import type { Log, LogLevel } from "../../calls/runtime.ts";
import type { ProjectSettings } from "../../config/settings.ts";
import { LOG_LEVELS, type LogThreshold } from "../../config/tables/observability.ts";
import { currentRequest } from "./request-context.ts";

const SECRET_NAME = /key$|secret|passw|token$/i;
/** Hiding anything shorter would garble ordinary words and numbers. */
const SHORTEST_SECRET = 4;
const BATCH_MS = 20;

/** One JSON object a line. Lines that come close together share a write, and are serialized only then. */
export class JsonLog {
  readonly #write: (text: string) => void;
  readonly #fixedLevel: LogThreshold | undefined;
  #threshold: number;
  #secrets: string[] = [];
  #pending: { time: number; entry: object }[] = [];

  /** A `level` given here wins over the config's. */
  constructor(write: (text: string) => void, level?: LogThreshold) {
    this.#write = write;
    this.#fixedLevel = level;
    this.#threshold = LOG_LEVELS.indexOf(level ?? "info");
  }

  /** Takes the config's level, and learns its secrets. Those of earlier configs stay hidden. */
  follow({ config, gateway }: ProjectSettings, env: Record<string, string | undefined>): void {
    this.#threshold = LOG_LEVELS.indexOf(this.#fixedLevel ?? config.operations?.log_level ?? "info");
    const ours = Object.entries(env).filter(([name]) => name.startsWith("PYSTREAMMCP_"));
    const ofServers = gateway.servers.flatMap(({ secrets = [] }) => secrets);
    const found = [...secretsIn(config), ...secretsIn(Object.fromEntries(ours)), ...ofServers];
    const all = new Set([...this.#secrets, ...found.filter(({ length }) => length >= SHORTEST_SECRET)]);
    this.#secrets = [...all].sort((a, b) => b.length - a.length);
  }

  readonly log: Log = (level, message, fields) => {
    if (LOG_LEVELS.indexOf(level) < this.#threshold) return;
    const request = currentRequest();
    const entry = { level, message, request_id: request?.id, trace_id: request?.traceId, ...fields };
    if (this.#pending.push({ time: Date.now(), entry }) === 1) setTimeout(this.flush, BATCH_MS);
    if (level === "error") this.flush();
  };

  /** For what the rest of the command prints. A line in brackets is an upstream's, and may quote a call. */
  readonly note = (line: string): void => {
    const [, prefix, rest = line] = /^(warning|error): (.*)$/s.exec(line) ?? [];
    const plain: LogLevel = line.startsWith("[") ? "debug" : "info";
    this.log(prefix === "error" ? "error" : prefix ? "warn" : plain, rest);
  };

  readonly flush = (): void => {
    const hide = this.#secrets.length > 0 ? this.#hide : undefined;
    const lines = this.#pending
      .splice(0)
      .map(({ time, entry }) => `${JSON.stringify({ time: new Date(time).toISOString(), ...entry }, hide)}\n`);
    if (lines.length > 0) this.#write(lines.join(""));
  };

  readonly #hide = (name: string, value: unknown): unknown =>
    typeof value === "string" && name !== "time" && name !== "level"
      ? this.#secrets.reduce((text, secret) => text.replaceAll(secret, "[redacted]"), value)
      : value;
}

/** Values whose names say that they are secret, and the passwords in URLs. */
function secretsIn(value: unknown, name = ""): string[] {
  if (typeof value === "object" && value !== null) {
    return Object.entries(value).flatMap(([key, inner]) => secretsIn(inner, key));
  }
  if (typeof value !== "string") return [];
  return SECRET_NAME.test(name) ? [value.trim()] : (/:\/\/[^/:@]*:([^/]+)@/.exec(value)?.slice(1) ?? []);
}
