import { PyStreamMCPError } from "@pystreammcp/core/internal";
import type { Orchestrator } from "@pystreammcp/federation";
import { printWarnings } from "./output.ts";

/** Throws if no server comes up. */
export async function untilStarted(orchestrator: Orchestrator, seconds: number): Promise<void> {
  await new Promise<void>((resolve) => {
    const check = () => orchestrator.servers().some(({ status }) => status === "starting") || resolve();
    setTimeout(resolve, seconds * 1000).unref();
    orchestrator.on("change", check);
    orchestrator.start();
    check();
  });
  const servers = orchestrator.servers();
  const missing = servers.filter(({ status }) => status === "starting" || status === "unavailable");
  printWarnings(
    missing.map(({ name, error }) => ({ message: error ?? `Server "${name}" is still starting after ${seconds} s.` })),
  );
  if (missing.length === servers.length) {
    throw new PyStreamMCPError("server_unavailable", "No server has started. pystreammcp doctor says why.");
  }
}
