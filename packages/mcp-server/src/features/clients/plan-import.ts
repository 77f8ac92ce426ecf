import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { isRecord } from "@pystreammcp/core/internal";
import {
  type ConfigFile,
  environmentName,
  fromClientKeys,
  needsItsClient,
  readConfigFile,
  SERVER_PLACES,
  valueAt,
} from "@pystreammcp/federation/internal/config";
import { parse } from "jsonc-parser";
import { gatewayEntry, gatewayEnvironment, isGateway, referencesIn } from "./gateway-entry.ts";
import { removeKey, setText, setValue, textAt } from "./json-text.ts";
import type { Location } from "./locations.ts";
import { type Rule, readRules, toolsOf } from "./rules.ts";

/** What `init` would do with one location. Nothing in it but the two texts holds a value from a server's entry. */
export interface ImportPlan {
  location: Location;
  key: string[];
  /** The servers that the gateway takes over. */
  imported: string[];
  /** The servers that stay with the client. */
  kept: { name: string; reason: string }[];
  denied: { server: string; tools: string }[];
  untranslated: { rule: string; file: string; reason: string }[];
  /** Absent when our config has no server. */
  gateway?: { name: string; entry: object };
  /** Each is absent when its file needs no change. */
  configText?: string;
  clientText?: string;
}

const EMPTY_CONFIG = '{\n  "mcpServers": {}\n}\n';

export function serverKeyIn({ document }: ConfigFile, { key }: Location): string[] | undefined {
  return (key ? [key] : SERVER_PLACES).find((place) => Object.keys(serversAt(document.value, place)).length > 0);
}

function serversAt(value: unknown, key: string[]): Record<string, unknown> {
  const servers = valueAt(value, key);
  return isRecord(servers) ? servers : {};
}

export async function planImport(file: ConfigFile, location: Location, key: string[]): Promise<ImportPlan> {
  const { rules, switchedOff } = await readRules(location);
  const before = existsSync(location.config) ? (await readConfigFile(location.config)).text : EMPTY_CONFIG;
  const plan: ImportPlan = { location, key, imported: [], kept: [], denied: [], untranslated: [] };
  const theirs = serversAt(parse(file.text), key);
  const earlier = serversAt(parse(before), ["mcpServers"]);

  let config = before;
  // Each goes in at the top, so the last goes first.
  for (const [name, entry] of Object.entries(theirs).toReversed()) {
    if (isGateway(entry, location.config)) continue;
    const known = Object.hasOwn(earlier, name) ? earlier[name] : undefined;
    const reason = switchedOff.includes(name) ? "It is switched off" : reasonToKeep(entry, known);
    if (reason) plan.kept.unshift({ name, reason });
    else {
      plan.imported.unshift(name);
      if (!known) config = setText(config, ["mcpServers", name], textAt(file.text, [...key, name]) ?? "{}");
    }
  }
  const ours = serversAt(parse(config), ["mcpServers"]);
  if (Object.keys(ours).length === 0) return plan;
  for (const rule of rules) for (const server of Object.keys(ours)) config = carryOver(rule, server, config, plan);

  let name = Object.keys(theirs).find((each) => isGateway(theirs[each], location.config));
  const isListed = name !== undefined;
  name ??= location.name;
  while (!isListed && Object.hasOwn(theirs, name) && !plan.imported.includes(name)) name += "-gateway";
  const env = gatewayEnvironment(location, ours);
  const type = key.at(-1) === "mcpServers" ? {} : { type: "stdio" };
  const entry = { ...type, ...gatewayEntry(location), ...(Object.keys(env).length > 0 && { env }) };

  let client = plan.imported.reduce((text, server) => removeKey(text, [...key, server]), file.text);
  if (!isListed) client = setValue(client, [...key, name], entry);
  for (const [variable, value] of Object.entries(env)) {
    const at = [...key, name, "env", variable];
    if (textAt(client, at) === undefined) client = setValue(client, at, value);
  }
  return {
    ...plan,
    gateway: { name, entry },
    configText: config === before ? undefined : config,
    clientText: client === file.text ? undefined : client,
  };
}

function reasonToKeep(entry: unknown, known: unknown): string | undefined {
  if (isGateway(entry)) return "It is PyStreamMCP itself";
  const server = isRecord(entry) ? fromClientKeys(entry) : {};
  if (!isRecord(entry) || !(server.command || server.url)) return "It has neither a command nor a url";
  if (server.disabled === true) return "It is switched off";
  const clientOnly = referencesIn(entry).find((reference) => environmentName(reference) === undefined);
  if (clientOnly) return `Only the client can fill in \${${clientOnly}}`;
  // Keys may have been added on our side since. One that differs could be the newer on either side.
  const differs = Object.keys(entry).find((field) => known && !holds(valueAt(known, [field]), entry[field], field));
  return differs ? `The config already has a server of this name, with another "${differs}"` : needsItsClient(server);
}

function holds(ours: unknown, theirs: unknown, field: string): boolean {
  if (field === "deny" && Array.isArray(ours)) return [theirs].flat().every((pattern) => ours.includes(pattern));
  return isDeepStrictEqual(ours, theirs);
}

/** Returns the config with the rule in it, as far as it can be, and notes the outcome in the plan. */
function carryOver(rule: Rule, server: string, config: string, plan: ImportPlan): string {
  const tools = toolsOf(rule, server);
  if (tools === undefined) return config;
  const at = ["mcpServers", server];
  const entry = valueAt(parse(config), at);
  const giveUp = (reason: string) => plan.untranslated.push({ rule: rule.written, file: rule.file, reason });
  if (!/^[\w.*/-]+$/.test(tools)) {
    giveUp(`A deny pattern of "${server}" can hold only a tool's name and *`);
    return config;
  }
  if (rule.effect === "ask") {
    giveUp(
      `The gateway cannot ask. It lists these tools of "${server}" one by one, so add the rule for their new names`,
    );
    const isSettled =
      Array.isArray(valueAt(entry, ["tools"])) || valueAt(entry, ["tools", tools, "pinned"]) !== undefined;
    return isSettled ? config : setValue(config, [...at, "tools", tools, "pinned"], true);
  }
  plan.denied.push({ server, tools });
  const deny = [valueAt(entry, ["deny"]) ?? []].flat();
  return deny.includes(tools) ? config : setText(config, [...at, "deny"], JSON.stringify([...deny, tools]));
}
