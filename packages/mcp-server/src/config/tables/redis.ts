import { text } from "@pystreammcp/federation/internal/config";
import type { RedisStoreOptions } from "../../features/redis/redis-store.ts";

export const redisKeys = {
  redis_url: text.optional().describe("A Redis that replicas share, in place of this machine's SQLite file"),
  redis_prefix: text.optional().describe('Put before every key in Redis; one for each project. Default "pystreammcp:"'),
};

export type RedisSettings = Pick<RedisStoreOptions, "url" | "prefix">;

/** The environment wins over the config. An empty variable, as a compose file leaves one, is not set. */
export function redisSettings(
  store: { redis_url?: string | undefined; redis_prefix?: string | undefined } = {},
): RedisSettings | undefined {
  const url = process.env.PYSTREAMMCP_REDIS_URL?.trim() || store.redis_url;
  return url ? { url, prefix: process.env.PYSTREAMMCP_REDIS_PREFIX || store.redis_prefix } : undefined;
}
