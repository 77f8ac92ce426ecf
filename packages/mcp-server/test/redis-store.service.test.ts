import { execFile } from "node:child_process";
import { inspect, promisify } from "node:util";
import { sharedStoreSuite, storeSuite } from "@pystreammcp/testing";
import { describeSuite } from "@pystreammcp/testing/vitest";
import { expect, test, vi } from "vitest";
import { RedisStore } from "../src/features/redis/index.ts";
import { ownRedis, REDIS_URL } from "./redis-server.ts";
import { atEnd } from "./sandbox.ts";

function createStore(options = {}) {
  const store = new RedisStore({ url: REDIS_URL, prefix: `${crypto.randomUUID()}:`, timeoutMs: 20_000, ...options });
  atEnd(() => store.close());
  return store;
}

const recovered = (store) => vi.waitFor(() => store.get("registrations", "key"), { timeout: 20_000 });

describeSuite("RedisStore", [
  ...storeSuite(createStore, { limits: ["maxAgeMs", "maxSize"] }),
  ...sharedStoreSuite(createStore),
]);

test("a prefix keeps stores apart, and the same one joins them", async () => {
  const prefix = crypto.randomUUID();
  const [one, same, other] = [createStore({ prefix }), createStore({ prefix }), createStore()];
  await one.set("originals", "key", "value");
  expect(await other.clear("originals")).toBe(0);
  await one.close();
  expect([await same.get("originals", "key"), await one.get("originals", "key")]).toEqual(["value", "value"]);
});

test("windows go by Redis's clock", async () => {
  const store = createStore();
  await store.admit("key", { limit: 1, windowMs: 60_000 });
  vi.setSystemTime(Date.now() + 3_600_000);
  const { admitted } = await store.admit("key", { limit: 1, windowMs: 60_000 }).finally(vi.useRealTimers);
  expect(admitted).toBe(false);
});

test("no error shows the password", async () => {
  const url = Object.assign(new URL(REDIS_URL), { password: "wrong-secret" }).href;
  const refused = await createStore({ url })
    .get("cache", "key")
    .catch((error) => error);
  expect(refused).toMatchObject({ code: "store_failed", message: expect.stringContaining("WRONGPASS") });
  expect(inspect(refused, { depth: 9 })).not.toContain("wrong-secret");
  for (const bad of ["redis://:se/cret@127.0.0.1", "http://:secret@127.0.0.1", "redis://:secret%@127.0.0.1"]) {
    expect(() => new RedisStore({ url: bad })).toThrow(/^The Redis URL must look like(?!.*cret)/);
  }
});

test("calls fail while Redis is gone or frozen, and work again once it is back", async () => {
  const redis = await ownRedis();
  const store = createStore({ url: redis.url, timeoutMs: 1000 });
  await vi.waitFor(() => store.set("registrations", "key", "kept"), { timeout: 20_000 });
  await redis.kill();
  for (const _ of "ab") await expect(store.get("cache", "key")).rejects.toMatchObject({ code: "store_failed" });
  await redis.start();
  expect(await recovered(store)).toBe("kept");

  redis.signal("SIGSTOP");
  for (const _ of "abc") await expect(store.get("cache", "key")).rejects.toThrow("did not answer within 1000 ms");
  redis.signal("SIGCONT");
  expect(await recovered(store)).toBe("kept");
});

test("a script that uses the subpath ends by itself, with its writes done", async () => {
  const prefix = crypto.randomUUID();
  const script = `import { RedisStore } from "@pystreammcp/mcp-server/redis";
    const store = new RedisStore({ url: process.env.TEST_REDIS_URL, prefix: "${prefix}", timeoutMs: 20000 });
    for (const key of "ab") await store.set("originals", key, "value");`;
  await promisify(execFile)(process.execPath, ["--input-type=module", "-e", script], { cwd: import.meta.dirname });
  expect(await createStore({ prefix }).keys("originals")).toEqual(["a", "b"]);
});
