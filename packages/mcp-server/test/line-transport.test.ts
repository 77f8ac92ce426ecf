import { PassThrough } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { LineTransport } from "../src/surfaces/mcp/line-transport.ts";

async function open() {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const transport = new LineTransport(input, output, { received() {}, sent() {} });
  const heard = { onmessage: vi.fn(), onerror: vi.fn(), onclose: vi.fn() };
  await Object.assign(transport, heard).start();
  return { input, output, transport, ...heard };
}

test("messages arrive whole however they are split, and bad lines end nothing", async () => {
  const { input, onmessage, onerror, onclose } = await open();
  const call = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "é" } };
  const ping = { jsonrpc: "2.0", id: "a", method: "ping" };
  const lines = [call, { ...call, id: 1.5 }, { ...call, params: [] }, ping].map((message) => JSON.stringify(message));
  for (const byte of Buffer.from(`not JSON\n\n${lines.join("\r\n")}\n`)) input.write(Buffer.of(byte));
  await setImmediate();
  expect(onmessage.mock.calls).toEqual([[call], [ping]]);
  expect(onerror).toHaveBeenCalledTimes(2);
  expect(onclose).not.toHaveBeenCalled();
});

test.each(["input", "output"] as const)("it closes once when its %s is gone", async (side) => {
  const opened = await open();
  opened[side].destroy(new Error("gone"));
  await opened.transport.closed;
  await expect(opened.transport.send({ jsonrpc: "2.0", id: 1, result: {} })).rejects.toThrow("closed");
  expect(opened.onclose).toHaveBeenCalledOnce();
});
