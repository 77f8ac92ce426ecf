import type { CallOptions } from "@pystreammcp/core";
import { PyStreamMCPError, untilAborted } from "@pystreammcp/core/internal";
import type { ServerConfig } from "../config/server-config.ts";
import type { ServerControl, ServerHandle } from "../upstreams/port.ts";

export interface RegisterOptions extends CallOptions {
  /** Default: made from the host. */
  name?: string | undefined;
  /** Each a `host`, for any port, or a `host:port`. The origins of the configured servers are allowed too. */
  allowedHosts?: readonly string[] | undefined;
}

const MOST_SERVERS = 32;
const CONNECT_MS = 10_000;
const LOOPBACK = /^(?:localhost\.?|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** Servers that requests add. A request is not trusted: it gives a URL and a name, and no other setting. */
export class RegisteredServers {
  readonly #servers: ServerControl;
  readonly #added = new WeakSet<ServerConfig>();

  constructor(servers: ServerControl) {
    this.#servers = servers;
  }

  /** Whether a request may have this URL called. */
  permits(url: URL, allowedHosts: readonly string[]): boolean {
    const isConfigured = (config: ServerConfig) => !this.#added.has(config) && urlOf(config)?.origin === url.origin;
    return this.#configs().some(isConfigured) || allowedHosts.some((host) => allows(host, url));
  }

  /** The URL, if a request may have it called. Throws otherwise. */
  permitted(address: string, allowedHosts: readonly string[]): URL {
    const url = parse(address);
    if (this.permits(url, allowedHosts)) return url;
    throw refused(`${url.host} is neither in allowed_hosts nor the host of a configured server.`);
  }

  has(name: string): boolean {
    return this.#configs().some((config) => config.name === name && this.#added.has(config));
  }

  /** Returns the server's name once it has answered. One that does not answer is not kept. */
  async add(address: string, options: RegisterOptions = {}): Promise<string> {
    const upstream = this.attach(address, options);
    try {
      await untilAborted(options.signal, () => upstream.started);
      if (upstream.error) throw upstream.error;
      return upstream.name;
    } catch (error) {
      // Another request may have removed it meanwhile, and even have reused its name.
      if (this.#servers.all().includes(upstream)) await this.#servers.remove(upstream.name);
      throw error;
    }
  }

  /** Adds the server without waiting for it. */
  attach(address: string, { name: given, allowedHosts = [] }: RegisterOptions = {}): ServerHandle {
    const url = this.permitted(address, allowedHosts);
    const configs = this.#configs();
    const configured = configs.filter((config) => !this.#added.has(config));
    const guarded = configured.find((config) => hasRules(config) && sharesPort(urlOf(config), url));
    if (guarded) throw refused(`${url.host} serves ${guarded.name}, and a second entry would escape its tool rules.`);

    const name =
      given ??
      url.host
        .replace(/[^a-z\d]+/g, "-")
        .replace(/^-|-$/g, "")
        .slice(0, 32);
    if (!/^[\w-]{1,32}$/.test(name)) {
      throw new PyStreamMCPError("invalid_argument", "A server's name is 1 to 32 letters, digits, _ or -.");
    }
    const rival = configs.find((config) => config.name === name || overlaps(config.prefix ?? config.name, name));
    if (rival) throw refused(`The name ${name} clashes with the server ${rival.name}. Choose another.`);
    if (configs.length - configured.length >= MOST_SERVERS) {
      throw refused(`${MOST_SERVERS} servers are registered already. Deregister one first.`);
    }

    const config: ServerConfig = { name, url: url.href, confined: true, startTimeoutMs: CONNECT_MS, retries: 0 };
    this.#added.add(config);
    return this.#servers.add(config);
  }

  async remove(name: string): Promise<void> {
    if (!this.has(name)) {
      throw refused(`${name} was not registered by a request, so a request cannot remove it.`);
    }
    await this.#servers.remove(name);
  }

  /** The server at a URL. One that was registered comes before one that is configured. */
  nameAt(address: string): string {
    const { href } = parse(address);
    const there = this.#configs().findLast((config) => urlOf(config)?.href === href);
    if (there) return there.name;
    throw new PyStreamMCPError("unknown_server", "No server has that URL.");
  }

  #configs(): ServerConfig[] {
    return this.#servers.all().map(({ config }) => config);
  }
}

function parse(address: string): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  throw new PyStreamMCPError("invalid_argument", "An endpoint is an http or https URL, without credentials.");
}

function urlOf(config: ServerConfig): URL | undefined {
  return "url" in config && URL.canParse(config.url) ? new URL(config.url) : undefined;
}

function portOf(url: URL): string {
  return url.port || (url.protocol === "https:" ? "443" : "80");
}

function allows(host: string, url: URL): boolean {
  return [url.hostname, `${url.hostname}:${portOf(url)}`].includes(host.toLowerCase());
}

function sharesPort(known: URL | undefined, url: URL): boolean {
  if (!known || portOf(known) !== portOf(url)) return false;
  return known.hostname === url.hostname || (LOOPBACK.test(known.hostname) && LOOPBACK.test(url.hostname));
}

function hasRules({ allow = [], deny = [], tools = {}, storeOriginals }: ServerConfig): boolean {
  const settings = [{ storeOriginals }, ...Object.values(tools)];
  const limited = settings.some((each) => each.pinned || each.readOnly === false || each.storeOriginals === false);
  return limited || allow.length > 0 || deny.length > 0;
}

/** Whether one server's tools could take the names of the other's. */
function overlaps(prefix: string, name: string): boolean {
  const stem = `${prefix.replace(/[^\w-]/g, "_")}_`;
  return prefix !== "" && (`${name}_`.startsWith(stem) || stem.startsWith(`${name}_`));
}

function refused(message: string) {
  return new PyStreamMCPError("tool_refused", message);
}
