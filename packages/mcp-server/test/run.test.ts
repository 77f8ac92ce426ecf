import { once } from "node:events";
import { existsSync } from "node:fs";
import { countTokens } from "@pystreammcp/core";
import { describe, expect, test, vi } from "vitest";
import { handleIn, outcomeOf, Sandbox } from "./sandbox.ts";

const node = (script: string, ...flags: string[]) => ["run", ...flags, "--", process.execPath, "-e", script];
const printing = (text: string) => new Sandbox({ "output.txt": text });
const PRINT = 'process.stdout.write(fs.readFileSync("output.txt"));';
const lines = (count: number, line: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => `${line(at)}\n`).join("");

const PYTEST = [
  "============================= test session starts ==============================\n",
  lines(300, (at) => `tests/test_cart.py::test_case_${at} \u001b[32mPASSED\u001b[0m [ 50%]`),
  "============================= 300 passed in 0.52s ==============================\n",
].join("");
const prose = (count: number) =>
  lines(count, (at) => `The harbour took in ${at * 37} crates on day ${at} of the season.`);

/** Starts a script, and waits until it has written the file `ready`. */
async function started(script: string) {
  const box = new Sandbox();
  const child = box.start(node(`${script}; fs.writeFileSync("ready", "")`));
  const outcome = outcomeOf(child);
  await vi.waitUntil(() => existsSync(box.path("ready")), { timeout: 20_000 });
  return { box, child, outcome };
}

describe.concurrent("run", { timeout: 60_000 }, () => {
  test("passes stdin, the bytes of short output and the exit code, and opens no store", async () => {
    const box = new Sandbox();
    const input = Buffer.from("\u001b[31mcaf\xe9\u001b[0m\r\n\0", "latin1");
    const outcome = await box.run(node("process.stdin.pipe(process.stdout); process.exitCode = 3"), { input });
    expect(outcome).toMatchObject({ code: 3, bytes: input, stderr: "" });
    expect(existsSync(box.path("../data"))).toBe(false);
  });

  test("hands over arguments untouched, also without --", async () => {
    const box = new Sandbox({ "echo.js": "console.log(JSON.stringify(process.argv.slice(2)))" });
    const args = ["$HOME", "*", "a b; c", "", "--help", "-m", "--", "query"];
    expect(JSON.parse((await box.run(["run", process.execPath, "echo.js", ...args])).stdout)).toEqual(args);
  });

  test("cuts a known kind to 2,000 tokens, stores it without colours, and records the program", async () => {
    const box = printing(PYTEST);
    const { stdout, code } = await box.run(node(PRINT));
    expect(code).toBe(0);
    expect(stdout).toContain("300 passed");
    expect(await countTokens(stdout)).toBeLessThanOrEqual(2000);
    expect((await box.run(["expand", handleIn(stdout)])).stdout).toBe(PYTEST.replace(/\u001b\[\d+m/g, ""));
    const report = JSON.stringify(await box.json(["dashboard"]));
    expect(report).toContain("pystreammcp_run node");
    expect(report).not.toContain("output.txt");
  });

  test("gives other output 10,000 tokens, unless a flag or the config sets the budget", async () => {
    const box = printing(prose(400));
    expect((await box.run(node(PRINT))).stdout).toBe(prose(400));
    expect(await countTokens((await box.run(node(PRINT, "-m", "300"))).stdout)).toBeLessThanOrEqual(300);
    box.write("pystreammcp.toml", 'tokenizer = "o200k_base"');
    expect((await box.run(node(PRINT))).stdout).toBe(prose(400));
    box.write("pystreammcp.toml", "max_tokens = 400");
    expect(await countTokens((await box.run(node(PRINT))).stdout)).toBeLessThanOrEqual(400);
    expect(await countTokens((await printing(prose(2000)).run(node(PRINT))).stdout)).toBeLessThanOrEqual(10_000);
  });

  test("prints only the last of many frames", async () => {
    const frames = Array.from({ length: 9000 }, (_, at) => `\rfetched ${at + 1} of 9000`).join("");
    expect((await printing(`${frames}\ndone\n`).run(node(PRINT))).stdout).toBe("fetched 9000 of 9000\ndone\n");
  });

  test.for([
    ["-m", "1"],
    ["-c", "missing.toml"],
  ])("prints everything if fitting fails: %s", async (flags) => {
    const outcome = await printing(PYTEST).run(node(`${PRINT} process.exitCode = 4`, ...flags));
    expect(outcome).toMatchObject({ code: 4, stdout: PYTEST, stderr: expect.stringContaining("could not be fitted") });
  });

  test("keeps both ends of more output than its memory holds, and marks the rest", async () => {
    const box = new Sandbox();
    const flood = `console.log("first"); const block = ("word ".repeat(200) + "\\n").repeat(1000);
      (async () => { for (let at = 0; at < 400; at++) await new Promise((go) => process.stdout.write(block, go));
      console.log("last"); })()`;
    const { stdout, stderr, code } = await box.run(node(flood), { env: { NODE_OPTIONS: "--max-old-space-size=250" } });
    expect({ code, stderr }).toMatchObject({ code: 0, stderr: expect.stringContaining("were dropped") });
    const stored = (await box.run(["expand", handleIn(stdout)])).stdout.trimEnd().split("\n");
    const dropped = Number(stored.find((line) => line.startsWith("[… "))?.match(/\d+/)?.[0]);
    expect([stored[0], stored.at(-1), stored.length - 1 + dropped]).toEqual(["first", "last", 400_002]);
  });

  test("keeps the exit code when the reader closes the pipe", async () => {
    const child = new Sandbox().start(node('console.log("failed"); process.exitCode = 5'));
    child.stdout.destroy();
    expect((await once(child, "exit"))[0]).toBe(5);
  });

  test("exits with 127 and the reason if the program cannot start, and with 2 if none is named", async () => {
    const box = new Sandbox();
    expect(await box.run(["run", "--", "no-such-program"])).toMatchObject({
      code: 127,
      stdout: "",
      stderr: 'error: Cannot start "no-such-program": it was not found (ENOENT).\n',
    });
    expect((await box.run(["run", "--", "make | tail"])).stderr).toContain("sh -c");
    expect((await box.run(["run", "--"])).code).toBe(2);
  });

  test("works without a temporary folder", async () => {
    const outcome = await new Sandbox().run(node('console.error("said")'), { env: { TMPDIR: "missing" } });
    expect(outcome).toMatchObject({ code: 0, stdout: "said\n" });
  });
});

describe.skipIf(process.platform === "win32").concurrent("run on POSIX", { timeout: 60_000 }, () => {
  test("keeps the order of stdout and stderr", async () => {
    const script = 'for (let at = 0; at < 400; at++) fs.writeSync(1 + (at % 2), at + "\\n")';
    expect((await new Sandbox().run(node(script))).stdout).toBe(lines(400, String));
  });

  test("lets a script open /dev/stderr", async () => {
    const outcome = await new Sandbox().run(["run", "--", "sh", "-c", "echo a; echo b > /dev/stderr; echo c"]);
    expect(outcome).toMatchObject({ code: 0, stdout: "a\nb\nc\n" });
  });

  test.for([
    ["./notes.txt", "EACCES"],
    ["./notes.txt/x", "ENOTDIR"],
  ])("cannot start %s", async ([program = "", reason = ""]) => {
    const outcome = await new Sandbox({ "notes.txt": "" }).run(["run", "--", program]);
    expect(outcome).toMatchObject({ code: 127, stderr: expect.stringContaining(reason) });
  });

  test.for([
    ["SIGINT", 130],
    ["SIGTERM", 143],
    ["SIGHUP", 129],
  ] as const)("passes on %s, and prints what it has", async ([signal, code]) => {
    const { child, outcome } = await started('console.log("so far"); setTimeout(() => {}, 30_000)');
    child.kill(signal);
    expect(await outcome).toMatchObject({ code, stdout: "so far\n" });
  });

  test("prints before a slow command has stopped, and stores what follows", async () => {
    const { box, child, outcome } = await started(
      `console.log("so far"); process.on("SIGTERM", () => {});
      process.stdin.on("data", () => { console.log("cleaned up"); process.exit(7); })`,
    );
    child.kill("SIGTERM");
    await once(child.stdout, "readable");
    child.stdin.write("go on\n");
    const { code, stdout, stderr } = await outcome;
    expect({ code, stdout }).toEqual({ code: 7, stdout: "so far\n" });
    expect((await box.run(["expand", handleIn(stderr)])).stdout).toBe("so far\ncleaned up\n");
  });

  test("does not wait for a process that was left in the background", async () => {
    const { stdout, code } = await new Sandbox().run(["run", "--", "sh", "-c", "sleep 100 & echo $!"]);
    expect(code).toBe(0);
    expect(stdout).toMatch(/^[1-9]\d+\n$/);
    expect(process.kill(Number(stdout))).toBe(true);
  });
});
