import { join } from "node:path";
import { PyStreamMCPError } from "@pystreammcp/core/internal";
import { readEnvFile } from "@pystreammcp/federation/internal/config";
import type { ModelSettings, Models } from "@pystreammcp/reasoning";
import type { Config } from "../../config/schema.ts";
import type { ProjectSettings } from "../../config/settings.ts";
import { importOptional } from "../../support/optional-package.ts";
import { absolutePath } from "../../support/path-pattern.ts";

type Settings = Pick<ProjectSettings, "config" | "directory">;

// By config, so that all callers share what is known of rate limits, and a reload gives new models.
const opened = new WeakMap<Config, Promise<Models>>();

export function loadReasoning() {
  return importOptional("@pystreammcp/reasoning", "An embedded model", () => import("@pystreammcp/reasoning"));
}

/** The models of `[model]` and `[models.NAME]`. With none configured the set is empty, and calling it says so. */
export function projectModels(settings: Settings): Promise<Models> {
  const models = opened.get(settings.config) ?? openModels(settings);
  opened.set(settings.config, models);
  models.catch(() => opened.delete(settings.config));
  return models;
}

async function openModels({ config, directory }: Settings): Promise<Models> {
  const { Models } = await loadReasoning();
  if (config.model && config.models?.default) {
    throw new PyStreamMCPError("invalid_config", "[model] and [models.default] are the same model. Keep one of them.");
  }
  const tables = Object.entries({ ...(config.model && { default: config.model }), ...config.models });
  const entries = tables.map(([key, { name, base_url, api_key, api_key_env, max_wait_ms, ...same }]) => {
    const isFolder = same.provider === "onnx" && /^[.~]/.test(name);
    const settings: ModelSettings = {
      ...same,
      name: isFolder ? absolutePath(name, directory) : name,
      baseUrl: base_url,
      apiKey: api_key,
      apiKeyEnv: api_key_env,
      maxWaitMs: max_wait_ms,
    };
    return [key, settings] as const;
  });
  // Only a config file can name a model, and then `directory` is its folder.
  const dotenv = entries.length > 0 ? await readEnvFile(join(directory, ".env")) : {};
  // Clients pass on an empty variable for a key that was left blank, which must not hide the one in the file.
  const given = Object.entries(process.env).filter(([, value]) => value);
  return new Models(Object.fromEntries(entries), { env: { ...dotenv, ...Object.fromEntries(given) } });
}
