import { extname } from "node:path";
import { MessageChannel, type Worker } from "node:worker_threads";
import type { Agent } from "@pystreammcp/core";
import { isRecord, type Offload, setOffload } from "@pystreammcp/core/internal";
import { type Outcome, outcomeOf, type Service, type ServiceCall, unwrap } from "./messages.ts";
import { Pool } from "./pool.ts";

/** A shorter text is fitted in a few tens of milliseconds, much less than a thread takes to start. */
const SHORTEST_OFFLOADED = 256 * 1024;
/** Options whose methods are all asynchronous, so that a thread can call them where they are. */
const SERVICES = ["store", "embedder", "reranker", "syntax"];

const pool = new Pool({ script: new URL(`worker${extname(import.meta.url)}`, import.meta.url) });

/** Makes the agent fit large texts in worker threads, so that a server goes on answering meanwhile. */
export function fitInThreads(agent: Agent): void {
  setOffload(agent, offload);
}

const offload: Offload = async ({ name, input, options: { signal, ...options }, length }, here) => {
  if (length < SHORTEST_OFFLOADED) return here();
  const entries: [string, unknown][] = Object.entries(options);
  const kept = new Map(
    entries.flatMap(([key, value]) => (SERVICES.includes(key) && isRecord(value) ? [[key, value]] : [])),
  );
  const sent = Object.fromEntries(entries.filter(([key]) => !kept.has(key)));
  // A tokenizer of the host's own, or an object of its classes among a document's metadata, cannot be copied.
  if (!isPlain([input, sent])) return here();

  const { port1: port, port2 } = new MessageChannel();
  const answer = async ({ id, key, method, args }: ServiceCall) => {
    const service = kept.get(key);
    const action = service?.[method];
    // A signal cannot cross threads, so a model gets the call's own here.
    const given = args.map((arg) => (isRecord(arg) && "signal" in arg ? { ...arg, signal } : arg));
    const outcome = await outcomeOf(() => typeof action === "function" && action.apply(service, given));
    port.postMessage({ id, outcome });
  };
  const run = (worker: Worker) =>
    new Promise<Outcome<Awaited<ReturnType<typeof here>>>>((resolve, reject) => {
      port.on("message", (message: ServiceCall | Outcome<Awaited<ReturnType<typeof here>>>) => {
        if ("method" in message) answer(message).catch(reject);
        else resolve(message);
      });
      const services = Array.from(kept, ([key, service]) => describe(key, service));
      worker.postMessage({ name, input, options: sent, services, port: port2 }, [port2]);
    });
  return unwrap(await pool.use(run, signal).finally(() => port.close()));
};

function describe(key: string, service: Record<string, unknown>): Service {
  const names = new Set<string>();
  for (let owner = service; owner && owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
    for (const name of Object.getOwnPropertyNames(owner)) if (name !== "constructor") names.add(name);
  }
  const plain = [...names].filter((name) => !["object", "function", "symbol"].includes(typeof service[name]));
  return {
    key,
    fields: Object.fromEntries(plain.map((name) => [name, service[name]])),
    methods: [...names].filter((name) => typeof service[name] === "function"),
  };
}

/** Whether a copy on another thread would be the same. */
function isPlain(value: unknown, seen = new Set<unknown>()): boolean {
  if (typeof value === "function" || typeof value === "symbol") return false;
  if (typeof value !== "object" || value === null || seen.has(value)) return true;
  seen.add(value);
  const isData = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
  return isData && Object.values(value).every((member) => isPlain(member, seen));
}
