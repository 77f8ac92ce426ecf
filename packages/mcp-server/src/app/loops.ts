import { PyStreamMCPError } from "@pystreammcp/core/internal";
import { ledHere } from "@pystreammcp/federation/internal/config";
import type { ProjectSettings } from "../config/settings.ts";

/** The client would refuse only that entry, and this copy of the gateway would start every other server again. */
export function refuseLoop({ gateway }: ProjectSettings): void {
  if (!gateway.servers.some(ledHere)) return;
  throw new PyStreamMCPError("invalid_config", "The config lists the gateway itself. Remove or disable that entry.");
}
