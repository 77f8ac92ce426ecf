import type { CallOptions } from "@pystreammcp/core";
import { messageOf, PyStreamMCPError } from "@pystreammcp/core/internal";
import * as z from "zod";
import { ServerError } from "../client/server-error.ts";
import { providersOf } from "../routing/providers.ts";
import type { RegisterOptions } from "../routing/registered-servers.ts";
import { routingOf } from "../routing/state.ts";
import type { ServerHandle } from "../upstreams/port.ts";
import { type EventContext, inTurn } from "./context.ts";
import type { serviceInput } from "./schemas.ts";
import { SharedRecords } from "./shared-records.ts";

/** `announced`: a signed event gave it, so it may be on any loopback port. */
const serviceRecord = z.object({ url: z.string(), announced: z.boolean() });
const holdRecord = z.object({ reason: z.string(), until: z.number().optional() });
type ServiceRecord = z.output<typeof serviceRecord>;

const LOOPBACK_HOSTS = ["localhost", "127.0.0.1"];
const TEMPORARY_MS = 300_000;
const MOST_FALLBACK_LISTS = 1000;

/** Servers, outages and fallbacks that requests declare. They are kept in the store, and every replica applies them. */
export class Services {
  readonly #context: EventContext;
  readonly #services: SharedRecords<ServiceRecord>;
  readonly #holds: SharedRecords<z.output<typeof holdRecord>>;
  readonly #fallbacks: SharedRecords<string[]>;
  /** The URL of each stored server that has been added here. */
  readonly #attached = new Map<string, string>();
  /** Names that a request here is changing, which `sync` leaves alone. */
  readonly #changing = new Set<string>();
  readonly #complaints = new Set<string>();
  readonly #appliedFallbacks = new WeakSet<string[]>();
  readonly #inTurn = inTurn();

  constructor(context: EventContext) {
    this.#context = context;
    this.#services = new SharedRecords(context, "service", serviceRecord);
    this.#holds = new SharedRecords(context, "hold", holdRecord);
    this.#fallbacks = new SharedRecords(context, "fallbacks", z.array(z.string()));
  }

  /** Brings the orchestrator in line with the store. It waits for no server. */
  async sync(): Promise<void> {
    await Promise.all([this.#services.refresh(), this.#holds.refresh(), this.#fallbacks.refresh()]);
    for (const [name, url] of this.#attached) {
      if (this.#changing.has(name)) continue;
      // A reload may have given its name to a configured server.
      if (!this.#registered.has(name)) this.#attached.delete(name);
      else if (this.#services.current.get(name)?.url !== url) this.#detach(name);
    }
    for (const [name, record] of this.#services.current) {
      if (this.#changing.has(name) || this.#attached.has(name)) continue;
      this.#attempt(`The registered server "${name}"`, () => this.#attach(name, record));
    }
    for (const upstream of this.#servers.all()) this.#applyHold(upstream);
    for (const [tool, names] of this.#fallbacks.current) {
      if (this.#appliedFallbacks.has(names)) continue;
      this.#attempt(`The fallbacks of ${tool}`, () => {
        this.#context.orchestrator.setFallbacks(tool, names);
        this.#appliedFallbacks.add(names);
      });
    }
  }

  /** By URL. A server that does not answer is not kept. */
  async add(address: string, options: RegisterOptions): Promise<string> {
    await this.sync();
    return this.#inTurn(async () => {
      const name = await this.#registered.add(address, options);
      await this.#change(name, () => this.#keep(name, { url: new URL(address).href, announced: false }));
      return name;
    });
  }

  /** By port, in place of a registered server of that name. One that is not listening yet is kept, and tried again. */
  register({ project_name: name, port, host, path }: z.output<typeof serviceInput>, announced = false): Promise<void> {
    return this.#inTurn(async () => {
      await this.sync();
      const hosts = this.#hostsFor(announced);
      const isAllowed = (each: string) => this.#registered.permits(new URL(`http://${each}:${port}`), hosts);
      const origin = `http://${host ?? LOOPBACK_HOSTS.find(isAllowed) ?? "localhost"}:${port}`;
      const urls = (path ? [path] : ["/mcp", "/"]).map((each) => this.#registered.permitted(origin + each, hosts).href);
      if (urls.includes(this.#attached.get(name) ?? "")) return this.resume(name);
      try {
        await this.#change(name, () => this.#connect(name, urls, announced));
      } finally {
        // After a refusal, this brings back the server that was to be replaced.
        await this.sync();
      }
    });
  }

  /** Only a server that a request added. */
  remove(name: string): Promise<void> {
    return this.#inTurn(async () => {
      await this.sync();
      if (!this.#services.current.has(name)) {
        await this.#registered.remove(this.#servers.named(name).name);
      }
      await this.#services.delete(name);
      await this.#holds.delete(name);
      await this.sync();
    });
  }

  /** Sends the server no calls until `resume`, or for five minutes if the outage is temporary. */
  async hold(name: string, reason: string, isTemporary: boolean): Promise<void> {
    await this.#holds.put(name, { reason, until: isTemporary ? Date.now() + TEMPORARY_MS : undefined });
    await this.sync();
  }

  async resume(name: string): Promise<void> {
    await this.#holds.delete(name);
    await this.sync();
    await this.#servers.named(name).rediscover();
  }

  /** Takes full names, or bare ones. Resolves to the full names. */
  async setFallbacks(primary: string, others: readonly string[], call: CallOptions = {}) {
    await this.sync();
    const fullName = async (name: string) => (await providersOf(this.#context.orchestrator, name, call))[0].name;
    const tool = await fullName(primary);
    const fallbacks = await Promise.all(others.map(fullName));
    if (this.#fallbacks.current.size >= MOST_FALLBACK_LISTS && !this.#fallbacks.current.has(tool)) {
      throw new PyStreamMCPError("tool_refused", `${MOST_FALLBACK_LISTS} tools have stored fallbacks already.`);
    }
    await this.#fallbacks.put(tool, fallbacks);
    await this.sync();
    return { tool, fallbacks };
  }

  get #servers() {
    return this.#context.orchestrator.port.servers;
  }

  get #registered() {
    return routingOf(this.#context.orchestrator).registered;
  }

  #hostsFor(announced: boolean): readonly string[] {
    return announced ? LOOPBACK_HOSTS : this.#context.allowedHosts;
  }

  async #change(name: string, change: () => Promise<void>): Promise<void> {
    this.#changing.add(name);
    await change().finally(() => this.#changing.delete(name));
  }

  async #connect(name: string, urls: string[], announced: boolean): Promise<void> {
    const errors: unknown[] = [];
    await this.#holds.delete(name);
    for (const url of urls) {
      this.#detach(name);
      const upstream = this.#attach(name, { url, announced });
      await upstream.started;
      if (!upstream.error || upstream.error.message.includes("ECONNREFUSED"))
        return this.#keep(name, { url, announced });
      errors.push(upstream.error);
    }
    this.#detach(name);
    throw new PyStreamMCPError("tool_refused", `No MCP server was added. ${messageOf(errors[0])}`);
  }

  /** If the store fails, the next `sync` removes the server again. */
  #keep(name: string, record: ServiceRecord): Promise<void> {
    this.#attached.set(name, record.url);
    return this.#services.put(name, record);
  }

  #attach(name: string, { url, announced }: ServiceRecord): ServerHandle {
    const upstream = this.#registered.attach(url, { name, allowedHosts: this.#hostsFor(announced) });
    this.#attached.set(name, url);
    return upstream;
  }

  /** Its tools go at once, and its connection closes in the background. */
  #detach(name: string): void {
    if (!this.#attached.delete(name)) return;
    this.#registered.remove(name).catch((error) => this.#context.log(messageOf(error)));
  }

  #applyHold(upstream: ServerHandle): void {
    const { name: server } = upstream;
    const record = this.#holds.current.get(server);
    const isHeld = record && (record.until ?? Infinity) > Date.now();
    const message = isHeld ? `Server "${server}" was reported unavailable by an event: ${record.reason}` : undefined;
    if (upstream.hold?.message === message) return;
    upstream.hold = message ? new ServerError("server_unavailable", message, { server, sent: false }) : undefined;
  }

  /** A record that the config no longer allows stays stored, and is reported once. */
  #attempt(what: string, apply: () => void): void {
    try {
      apply();
      this.#complaints.delete(what);
    } catch (error) {
      if (!this.#complaints.has(what)) this.#context.log(`${what} cannot be used: ${messageOf(error)}`);
      this.#complaints.add(what);
    }
  }
}
