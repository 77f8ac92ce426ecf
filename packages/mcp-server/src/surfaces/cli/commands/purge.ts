import { isMarkersKey } from "@pystreammcp/core/internal/calls";
import type { Command } from "commander";
import { openStore } from "../../../app/open-store.ts";
import { loadConfig } from "../../../config/load-config.ts";
import { redisSettings } from "../../../config/tables/redis.ts";
import { counted, type OutputFlags, printJson, printLine } from "../../../support/output.ts";
import { describeCommand } from "../help.ts";
import { options } from "../options.ts";

export function declare(command: Command): void {
  describeCommand(command, {
    details:
      "Deletes the stored originals and cached results of all projects, which ends their handles. " +
      "The dashboard's recent calls go too. Its totals, registered sources and search indexes are kept. With Redis, it acts on the keys under the prefix.",
    flags: [options.config(), options.json()],
    examples: ["pystreammcp purge"],
  }).action(purge);
}

async function purge({ json, config }: OutputFlags & { config?: string }): Promise<void> {
  const store = openStore({ store: {}, redis: redisSettings((await loadConfig(config)).config.store) });
  try {
    const originals = await store.clear("originals");
    const markers = (await store.keys("cache")).filter(isMarkersKey).length;
    const cached = Math.max(0, (await store.clear("cache")) - markers);
    await store.clearJournals();
    if (json) await printJson({ status: "success", originals_deleted: originals, cached_results_deleted: cached });
    else await printLine(`Deleted ${counted(originals, "stored original")} and ${counted(cached, "cached result")}.`);
  } finally {
    await store.close();
  }
}
