import { Agent, countTokens, optimize } from "@pystreammcp/core";
import { describe, expect, it } from "vitest";
import { syntaxTrees } from "../src/index.ts";
import { errorWith, type Files, folderWith, sourceIn } from "./support/workspace.ts";

/** In each, `Cart.total` lies on the given lines, and calls `round_up` once. A comment and a string name it too. */
const SAMPLES: [file: string, from: number, to: number, text: string][] = [
  [
    "a.ts",
    2,
    6,
    'export class Cart {\n  @memo\n  total<T>(a: T): number {\n    log("round_up(1)"); // round_up(2)\n    return round_up<T>(a);\n  }\n}\n',
  ],
  [
    "a.tsx",
    2,
    5,
    'class Cart {\n  total = () => {\n    log("round_up(1)"); // round_up(2)\n    return <b>{round_up(1)}</b>;\n  };\n}\n',
  ],
  [
    "a.js",
    2,
    5,
    'function Cart() {}\nCart.prototype.total = function () {\n  log("round_up(1)"); // round_up(2)\n  return `${round_up(1)}`;\n};\n',
  ],
  [
    "a.py",
    2,
    7,
    'class Cart:\n    @property\n    def total(self):\n        """\nround_up(1)\n"""  # round_up(2)\n        return f"{round_up(1)}"\n',
  ],
  [
    "a.go",
    3,
    7,
    'package a\n\n// Sums.\nfunc (c *Cart[T]) total() int {\n\tlog("round_up(1)") // round_up(2)\n\treturn round_up(1)\n}\n',
  ],
  [
    "a.rs",
    2,
    6,
    'impl<T> Sum for Cart<T> {\n    #[inline]\n    fn total(&self) {\n        log("round_up(1)"); // round_up(2)\n        assert!(round_up(1));\n    }\n}\n',
  ],
  [
    "A.java",
    2,
    6,
    'class Cart {\n  @Override\n  int total() {\n    log("round_up(1)"); // round_up(2)\n    return M.round_up(1);\n  }\n}\n',
  ],
  [
    "a.cpp",
    2,
    6,
    '#include <x>\ntemplate <class T>\nint *Cart<T>::total() {\n  log("round_up(1)"); // round_up(2)\n  return p->round_up(1);\n}\n',
  ],
  [
    "Cart.c",
    2,
    6,
    '#include <x.h>\nEXPORT size_type\ntotal(struct cart *new)\n{\n  log("round_up(1)"); /* round_up(2) */\n  return round_up(new); }\n',
  ],
  [
    "A.cs",
    3,
    8,
    'class Cart\n{\n  [Pure]\n  int total()\n  {\n    Log("round_up(1)"); // round_up(2)\n    return m?.round_up(1);\n  }\n}\n',
  ],
  ["a.rb", 2, 5, 'class Cart\n  def self.total\n    log "round_up(1)" # round_up(2)\n    round_up 1\n  end\nend\n'],
];

function agentIn(files: Files, ...more: Files[]): Agent {
  const agent = new Agent({ agentId: "test", syntax: syntaxTrees });
  for (const [at, own] of [files, ...more].entries())
    agent.registry.register(sourceIn(folderWith(own), { name: `files${at}` }));
  return agent;
}

function functions(count: number, line: (at: number) => string = (at) => `step(${at})`): string {
  const body = (at: number) => Array.from({ length: 8 }, (_, n) => `    value_${n} = ${line(at)} + ${n}\n`).join("");
  return Array.from({ length: count }, (_, at) => `def job_${at}(first, second):\n${body(at)}`).join("\n\n");
}

describe.each(SAMPLES)("%s", (file, from, to, text) => {
  const body = text
    .split("\n")
    .slice(from - 1, to)
    .join("\n");

  it("gives a whole definition", async () => {
    const { contexts } = await agentIn({ [file]: text }).query("show me Cart.total");
    expect(contexts).toMatchObject([{ document: file, lines: { from, to }, text: body }]);
  });

  it("tells a call from a comment and a string, and names the function around it", async () => {
    const result = await agentIn({ [file]: text }).query("Who calls round_up?");
    expect(result.contexts).toHaveLength(1);
    expect(result.text).toMatch(/^\d+ in (?:Cart\.)?total: .*round_up/m);
    expect(result.text).toContain(`[In comments, strings or other files: ${file}:`);
  });
});

describe("callers", () => {
  const many = Object.fromEntries(
    Array.from({ length: 60 }, (_, at) => [
      `${at % 2 ? "odd" : "even"}/m${at}.py`,
      `def f${at}():\n    send_mail(${at})\n`,
    ]),
  );

  it("come from all files, verbatim, within the filter", async () => {
    const agent = agentIn(many);
    const { contexts, text, documents } = await agent.query("callers of send_mail");
    expect(contexts).toHaveLength(60);
    for (const one of contexts) expect(many[one.document]?.startsWith(one.text, one.offset)).toBe(true);
    expect(text.startsWith(documents.map(({ text }) => text).join("\n\n"))).toBe(true);
    const odd = await agent.query("callers of send_mail", { filter: { folder: "odd" } });
    expect([odd.contexts.length, odd.text.includes("even/")]).toEqual([30, false]);
  });

  it("are all accounted for at any budget", async () => {
    const agent = agentIn(many);
    for (const maxTokens of [60, 100, 200, 400, 700, 1000]) {
      const { text, contexts } = await agent.query("who calls send_mail", { maxTokens });
      expect(await countTokens(text)).toBeLessThanOrEqual(maxTokens);
      expect(text).toContain("60 calls");
      expect(contexts.length + Number(/(\d+) of them not shown/.exec(text)?.[1] ?? 0)).toBe(60);
    }
    await expect(agent.query("who calls send_mail", { maxTokens: 8 })).rejects.toEqual(errorWith("budget_too_small"));
  });

  it("include calls by an imported name, and a function passed as a value", async () => {
    const { text } = await agentIn({
      "a.ts": "export function save() {}\n",
      "b.ts": 'import { save as keep } from "./a";\nkeep();\n',
      "c.ts": 'import { save } from "./a";\nitems.map(save);\n',
      "page.html": "<p>Hi</p><script>save()</script>",
    }).query("who calls save");
    for (const part of ["2: keep();", "2: items.map(save);", "[Imported: c.ts:1]", "page.html:1"])
      expect(text).toContain(part);
  });

  it("come from a source that only uses what another defines", async () => {
    const { contexts } = await agentIn({ "a.py": "def send(): pass\n" }, { "b.py": "handlers = [send]\n" }).query(
      "where is send used?",
    );
    expect(contexts.map(({ location }) => location)).toEqual(["b.py:1"]);
  });
});

describe("bad input", () => {
  it("gives the nearest names for an unknown symbol", async () => {
    const result = await agentIn({ "a.py": "def parse_config(): pass\n" }).query("where is parseConfg defined?");
    expect(result).toMatchObject({
      confidence: 0,
      text: expect.stringContaining("Nearest names: parse_config (a.py:1)"),
    });
  });

  it("reads code that does not parse, and a language with no grammar", async () => {
    const kotlin = "fun addUp(a: Int): Int {\n    return take_one(a)\n}";
    const agent = agentIn({
      "a.kt": `${kotlin}\n`,
      "b.py": "def broken(:\n    take_one(((\n\ndef fine_one():\n    return 1\n",
    });
    expect((await agent.query("addUp")).contexts[0]?.text).toBe(kotlin);
    expect((await agent.query("fine_one")).contexts[0]?.text).toBe("def fine_one():\n    return 1");
    expect((await agent.query("who calls take_one")).contexts.map(({ location }) => location)).toEqual([
      "a.kt:2",
      "b.py:2",
    ]);
  });

  it("finds a call after `#if` has unbalanced a function's braces", async () => {
    const text =
      "int run(int a)\n{\n#if A\n  if (a) {\n#else\n  if (!a) {\n#endif\n    a++;\n  }\n  BEGIN_THREADS\n  free_all(&a);\n  return a;\n}\n\nint next(void)\n{\n  free_all(0);\n}\n";
    const agent = agentIn({ "a.c": text });
    expect((await agent.query("who calls free_all")).text).toMatch(/11 in run: .*\n17 in (?:run\.)?next: /);
    expect((await agent.query("where is run defined")).contexts[0]?.lines).toEqual({ from: 1, to: 13 });
  });

  it.each(["install", "where is the cache used?", "who calls support?", "README.md", "how does install_all work"])(
    "does not take %j in a manual for a symbol",
    async (question) => {
      const pages = Object.fromEntries(
        [1, 2, 3, 4, 5].map((at) => [`${at}.md`, `# Page ${at}\n\nTo install, call support about the cache.`]),
      );
      const { techniques } = await agentIn({ ...pages, "conf.py": "def install():\n    cache = 1\n" }).query(question);
      expect(techniques).not.toContain("symbol_lookup");
    },
  );
});

describe.each([
  ["with syntax trees", syntaxTrees],
  ["by indentation", undefined],
])("a file, %s", (_, syntax) => {
  const text = functions(60);
  const options = { filename: "jobs.py", syntax };

  it("has an outline that lists or counts every function", async () => {
    expect((await optimize(text, { ...options, outline: true })).text).toContain("650-658: def job_59(first, second):");
    for (const maxTokens of [60, 300, 600]) {
      const outline = (await optimize(text, { ...options, outline: true, maxTokens })).text;
      expect(await countTokens(outline)).toBeLessThanOrEqual(maxTokens);
      expect(outline.split("job_").length - 1 + Number(/(\d+) of 60/.exec(outline)?.[1] ?? 0)).toBe(60);
    }
  });

  it("gives a symbol and lines, also from a handle", async () => {
    const agent = new Agent({ agentId: "test", syntax });
    const body = text.split("\n\n\n")[7]?.trimEnd();
    const { handle = "", passages } = await agent.optimize(text, { filename: "jobs.py", symbol: "job_7" });
    expect(passages).toMatchObject([{ text: body, startLine: 78 }]);
    expect((await agent.expand(handle, { symbol: "job_7" })).text).toBe(`[job_7, lines 78-86]\n${body}`);
    expect((await agent.expand(handle, { lines: "78-86" })).text).toBe(`[lines 78-86 of 658]\n${body}`);
    expect((await agent.expand(handle, { lines: "78-", maxTokens: 50 })).text).toMatch(
      /\[… \d+ lines: \d+-658, offset=\d+\]$/,
    );
    for (const [wrong, message] of [
      [{ symbol: "jbo_7" }, /Nearest names: job_7/],
      [{ lines: "9-2" }, /range/],
      [{ lines: "9000-9001" }, /658 lines/],
      [{ outline: true, query: "jobs" }, /only one/],
    ] as const)
      await expect(agent.expand(handle, wrong)).rejects.toEqual(errorWith("invalid_argument", message));
  });

  it.runIf(syntax)("does not take a string's line at the margin for the owner of the next method", async () => {
    const method = (name: string, body: string) => `  ${name}() {\n    ${body}\n  }\n\n`;
    const others = Array.from({ length: 80 }, (_, at) => method(`other${at}`, `return ${at};`)).join("");
    const source = `class Shop {\n${others}${method("help", "say(`one\nat the margin`);\n  ")}${others}${method("refund", "wire();")}}\n`;
    const fitted = (await optimize(source, { filename: "shop.js", syntax, query: "refund", maxTokens: 80 })).text;
    expect([fitted.includes("class Shop"), fitted.includes("wire();"), fitted.includes("margin")]).toEqual([
      true,
      true,
      false,
    ]);
  });

  it.each([undefined, "where is the invoice sent"])(
    "keeps each function whole or as its signature, asked %j",
    async (query) => {
      const source = functions(60, (at) => (at % 20 === 7 ? `send_invoice(${at})` : `step(${at})`));
      for (const maxTokens of [200, 330, 900, 2500]) {
        const fitted = (await optimize(source, { ...options, query, maxTokens })).text;
        const bodies = fitted.split(/^def .*$/m).map((part) => part.split("value_").length - 1);
        expect(bodies.filter((lines) => lines !== 0 && lines !== 8)).toEqual([]);
        if (query) expect(fitted).toContain("send_invoice");
      }
    },
  );
});
