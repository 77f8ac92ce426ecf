import { countTokens } from "@pystreammcp/core";
import { describe, expect, test } from "vitest";
import { connect } from "./clients.ts";
import { handleIn, Sandbox } from "./sandbox.ts";

const METHOD = "  total(): number {\n    return roundUp(this.sum);\n  }";
const FILES = {
  "src/cart.ts": `export class Cart {\n${METHOD}\n}\n`,
  "src/order.ts": "export function pay(cart: Cart) {\n  return roundUp(cart.total());\n}\n",
};

describe.concurrent("the command", () => {
  test("read prints an outline, a symbol, lines or the file", async () => {
    const sandbox = new Sandbox(FILES);
    const read = async (...flags: string[]) => (await sandbox.run(["read", "src/cart.ts", ...flags])).stdout;
    expect(await read("--outline")).toContain("1-5: export class Cart {\n2-4:   total(): number {\n[");
    expect(await read("--symbol", "Cart.total")).toContain(`[Cart.total, lines 2-4]\n${METHOD}\n[`);
    expect(await read("--lines", "2-4")).toContain(`[lines 2-4 of 5]\n${METHOD}\n[`);
    expect(await read()).toBe(FILES["src/cart.ts"]);
  });

  test.each([
    [["--symbol", "totl"], 1, /Nearest names: Cart\.total/],
    [["--lines", "x"], 2, /range/],
    [["--outline", "--lines", "1-2"], 2, /cannot be used with/],
  ])("read %j is refused", async (flags, exit, message) => {
    const { code, stderr } = await new Sandbox(FILES).run(["read", "src/cart.ts", ...flags]);
    expect([code, stderr]).toEqual([exit, expect.stringMatching(message)]);
  });

  test("query lists callers", async () => {
    const { context, optimized_tokens } = await new Sandbox(FILES).json(["query", "who calls roundUp?", "src"]);
    expect(context.text).toMatch(/3 in Cart\.total: return roundUp[\s\S]*2 in pay: [\s\S]*2 calls/);
    expect(optimized_tokens).toBe(await countTokens(context.text));
  });
});

test("the MCP tools give parts of a file, and of a handle", async () => {
  const sandbox = new Sandbox(FILES);
  const { call } = await connect(sandbox, [sandbox.path("src")]);
  const { text } = await call("optimize", { path: sandbox.path("src/cart.ts"), outline: true });
  expect(text).toContain("2-4:   total(): number {");
  const handle = handleIn(text);
  expect((await call("expand", { handle, symbol: "total" })).text).toBe(`[Cart.total, lines 2-4]\n${METHOD}`);
  expect((await call("expand", { handle, lines: 1, symbol: "", outline: false })).text).toContain(
    "export class Cart {",
  );
});
