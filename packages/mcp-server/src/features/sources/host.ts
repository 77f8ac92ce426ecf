import type { Agent } from "@pystreammcp/core";
import { ReadAccess } from "./read-access.ts";
import { Registrations, type RegistrationsOptions } from "./registrations.ts";

/** What requests act on. */
export interface Host {
  agent: Agent;
  access: ReadAccess;
  registrations: Registrations;
}

export function createHost(options: RegistrationsOptions): Host {
  const { agent, roots, directory } = options;
  return { agent, access: new ReadAccess(roots, directory), registrations: new Registrations(options) };
}
