import * as fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { Agent, countTokens } from "../src/index.ts";
import { cutPassages, textForModel } from "../src/retrieval/passages.ts";

const HANDBOOK = `# Staff handbook

## Annual leave

Staff earn twenty days of annual leave a year. Give two weeks of notice before annual leave.

## Bereavement

After the death of a relative, staff may be away for five days on full pay.

## Resignation

Give four weeks of notice before a resignation, in writing.

## Expenses

Receipts are reimbursed within thirty days. Do not bother the finance team before then.

## Parking

The garage opens at six. Form PK-204 renews a permit.
`;
const filler = (count, word = "Room") =>
  Array.from(
    { length: count },
    (_, at) => `## ${word} ${at}\n\nThis ${word} has ${at} chairs, a lamp and a staff notice board.`,
  ).join("\n\n");

function agentWith(sources, options = {}) {
  const agent = new Agent({ agentId: "test", ...options });
  for (const source of sources) agent.registry.register({ description: source.name, ...source });
  return agent;
}
const handbook = (options) => agentWith([{ name: "handbook", content: `${HANDBOOK}\n${filler(60)}` }], options);
const codes = ({ warnings }) => warnings.map(({ code }) => code);

/** Texts are close if they have a word of the same topic. */
function topicEmbedder(...topics) {
  const read = [];
  const vectorOf = (text) => [
    ...topics.map((topic) => Number(topic.test(text))),
    Number(!topics.some((topic) => topic.test(text))),
  ];
  const embed = async (texts, { kind }) => {
    if (kind === "passage") read.push(...texts);
    return texts.map(vectorOf);
  };
  return { id: "topics", embed, read };
}

describe("passages", () => {
  test("know their title and headings, in Markdown and reStructuredText", () => {
    const markdown =
      "---\ntitle: Guide\n---\n\n## Install\n\nIntro.\n\n### Linux\n\nUse the [package](https://example.com/x).\n";
    const rst = "=====\nGuide\n=====\n\nInstall\n-------\n\nIntro.\n\nLinux\n~~~~~\n\nUse the package.\n";
    for (const [text, name] of [
      [markdown, "a.md"],
      [rst, "a.rst"],
    ]) {
      const { title, passages } = cutPassages(text, name);
      expect([title, passages.at(-1).headings]).toEqual(["Guide", ["Install", "Linux"]]);
      expect(textForModel(text, title, passages.at(-1))).toMatch(
        /^Guide > Install > Linux: (Linux )?Use the package\.$/,
      );
    }
  });

  test("leave nothing of any text out", () => {
    const line = fc.oneof(
      fc.string({ maxLength: 300 }),
      fc.constantFrom("", "# Title", "```", "---", "===", "a,b,c", "{}"),
    );
    fc.assert(
      fc.property(fc.array(line, { maxLength: 60, size: "max" }), fc.constantFrom("a.md", "a"), (lines, name) => {
        const text = lines.join("\n");
        const { passages } = cutPassages(text, name);
        expect(passages.map(({ start, end }) => text.slice(start, end)).join("")).toBe(text);
        expect(passages[0].opens).toBe(true);
      }),
      { seed: 1, numRuns: 150 },
    );
  });
});

describe("with no model", () => {
  test.each(["when are reciepts reimbursd?", "bereavment", "resignaton"])(
    "the typo in %j is put right",
    async (question) => {
      const result = await handbook().query(question);
      expect(result.contexts[0].text).toMatch(/thirty days|five days|four weeks/);
      expect(codes(result)).toEqual([]);
    },
  );

  test("a real word that the text lacks is left alone", async () => {
    expect(codes(await handbook().query("brother"))).toEqual(["no_match", "no_good_match"]);
  });

  test("an everyday word finds the one that the text uses", async () => {
    expect((await handbook().query("my grandma died, what now?")).contexts[0].text).toContain("five days");
  });
});

describe("confidence", () => {
  test("is high for an answered question, and the saving is measured", async () => {
    const result = await handbook().query("How many days of annual leave do staff earn?");
    expect(result.confidence).toBeGreaterThan(0.8);
    expect([codes(result), result.notes]).toEqual([[], []]);
    expect(result.costReductionPercent).toBeGreaterThan(30);
  });

  test.each(["Wie viele Urlaubstage habe ich?", "Wann muss ich meinen Urlaub beantragen?"])(
    "is not lowered by the first person in %j",
    async (question) => {
      const content = "# Urlaub\n\nEs gibt dreißig Urlaubstage im Jahr. Urlaub ist zwei Wochen vorher zu beantragen.";
      expect(codes(await agentWith([{ name: "handbuch", content }]).query(question))).toEqual([]);
    },
  );

  test("when low, is told to the model, halves the budget and claims no saving", async () => {
    const result = await handbook().query("is there a staff pension?", { maxTokens: 600 });
    expect(result.confidence).toBeLessThan(0.3);
    expect(codes(result)).toEqual(["no_good_match"]);
    expect(result.text).toMatch(/\n\n\[No good match: .* Try other words\.]$/);
    expect(result.contexts.length).toBeGreaterThan(0);
    expect(await countTokens(result.text)).toBeLessThanOrEqual(300);
    expect(result).toMatchObject({ costReductionPercent: 0, plan: { budgetTokens: 300 } });
  });

  test("the doubt is sent even where no passage fits beside it", async () => {
    const result = await handbook().query("is there a staff pension?", { maxTokens: 30 });
    expect(result.text).toMatch(/^\[No good match/);
  });

  test("a model that has looked does not ask for other words", async () => {
    const embedder = topicEmbedder(/pension/);
    const { text } = await handbook({ embedder }).query("is there a staff pension?");
    expect(text).toMatch(/may not answer the question\.]$/);
  });

  test("a failed build is not doubted for lacking the question's words", async () => {
    const log = Array.from(
      { length: 400 },
      (_, at) => `2026-01-01T10:00:00Z ${at === 99 ? "ERROR disk is full" : `INFO build step ${at} done`}`,
    );
    const result = await agentWith([{ name: "ci", content: log.join("\n") }]).query("why did the nightly build fail?");
    expect([result.text.includes("disk is full"), codes(result)]).toEqual([true, []]);
  });
});

describe("with an embedder", () => {
  test("all of a long content is read, and once", async () => {
    const embedder = topicEmbedder(/garage|automobile/);
    const agent = agentWith([{ name: "all", content: `${filler(700)}\n\n${HANDBOOK}\n${filler(9, "Hall")}` }], {
      embedder,
    });
    const result = await agent.query("automobile");
    expect([result.contexts[0].text.includes("garage"), codes(result)]).toEqual([true, []]);
    const read = embedder.read.length;
    expect(read).toBeGreaterThan(700);
    await agent.query("any automobile");
    expect(embedder.read).toHaveLength(read);
  });

  test("a document that must not be stored leaves no vector in the store", async () => {
    const storedFor = async (documents) => {
      const agent = agentWith([{ name: "s", search: async () => documents }], {
        embedder: topicEmbedder(/car|garage/),
      });
      const set = vi.spyOn(agent.store, "set");
      await agent.query("car", { sources: ["s"] });
      return set.mock.calls.filter(([, key]) => key.includes("vector:")).length;
    };
    expect(await storedFor([{ text: "The garage code is 1234.", storable: false }, "The garage is shut."])).toBe(1);
  });

  test("other languages are read once a model is said to read them", async () => {
    const content = "Das Fahrrad steht auf dem Hof, und der Hof ist von sechs Uhr an offen.";
    const ask = (multilingual) => {
      const embedder = { ...topicEmbedder(/bicycle|Fahrrad/), multilingual };
      return agentWith([{ name: "s", content }], { embedder }).query("bicycle", { sources: ["s"] });
    };
    expect((await ask(false)).contexts).toEqual([]);
    expect((await ask(true)).text).toContain("Fahrrad");
  });

  test("an identifier is not lost to what a model prefers", async () => {
    const embedder = topicEmbedder(/chairs|paperwork/);
    const reranker = { id: "chairs", rerank: async (_, texts) => texts.map((text) => Number(text.includes("chairs"))) };
    const result = await handbook({ embedder, reranker }).query("which paperwork is PK-204?", { maxTokens: 150 });
    expect(result.contexts[0].text).toContain("PK-204");
  });
});

describe("another retriever's chunks", () => {
  const chunks = [
    "Compassionate absence lasts five days. Tell a supervisor first.",
    "Orders of work shoes are placed each spring, and the work canteen is open at noon.",
    "Lockers are emptied every summer.",
  ];

  test.each(["balanced", "token_efficient"])("are all sent under %s when they fit", async (strategy) => {
    const agent = agentWith([{ name: "store", semantic: true, search: () => chunks }]);
    const result = await agent.query("my nan passed away, what about work?", { strategy });
    for (const chunk of chunks) expect(result.text).toContain(chunk);
    expect(codes(result)).toEqual([]);
  });
});

describe("choosing where to search", () => {
  const sources = [
    { name: "billing", content: "Billing refunds take five days.", metadata: { team: "billing" } },
    { name: "shop", content: "Shop refunds take nine days.", metadata: { team: "shop" } },
  ];
  const from = async (agent, options) =>
    (await agent.query("refunds", options)).contexts.map(({ location }) => location).sort();

  test("by name or by metadata", async () => {
    const agent = agentWith(sources);
    expect(await from(agent, { sources: ["shop"] })).toEqual(["shop:1"]);
    expect(await from(agent, { filter: { team: "billing" } })).toEqual(["billing:1"]);
    expect(await from(agent, { filter: { team: ["billing", "shop"] } })).toEqual(["billing:1", "shop:1"]);
  });

  test("a source's documents are filtered, and a cached answer does not cross filters", async () => {
    const documents = ["a", "b"].map((team) => ({ text: `Refunds by ${team}.`, location: team, metadata: { team } }));
    const agent = agentWith([{ name: "api", local: true, ttlMs: 60_000, search: () => documents }]);
    for (const team of ["a", "b", "a"]) expect(await from(agent, { filter: { team } })).toEqual([`${team}:1`]);
  });

  test.each([
    [{ sources: ["shpo"] }, /shpo/],
    [{ sources: [] }, /at least one/],
    [{ filter: { taem: "shop" } }, /"taem"/],
    [{ filter: { team: undefined } }, /no value/],
    [{ filter: { team: { $ne: "shop" } } }, /cannot apply/],
  ])("%j is an error", async (options, message) => {
    await expect(agentWith(sources).query("refunds", options)).rejects.toThrow(message);
  });
});

describe("a conversation", () => {
  const after = (content) => [
    { role: "user", content },
    { role: "assistant", content: "Certainly." },
  ];
  const FOLLOW_UP = "and how much notice do I need to give?";

  test.each([
    ["How do I hand in my resignation?", "four weeks"],
    ["How do I book annual leave?", "two weeks"],
  ])("a follow-up to %j is searched with it", async (earlier, answer) => {
    expect((await handbook().query(FOLLOW_UP, { history: after(earlier) })).contexts[0].text).toContain(answer);
  });

  test("a new subject stands alone", async () => {
    const question = "When are receipts for travel expenses reimbursed?";
    expect((await handbook().query(question, { history: after("How do I book annual leave?") })).searchedFor).toBe(
      question,
    );
  });

  test("the host may rewrite the question", async () => {
    const rewrite = async (question, turns) => `${turns[0].content} ${question} garage`;
    const result = await handbook({ rewrite }).query("and there?", { history: after("Hello") });
    expect([result.searchedFor, result.contexts[0].text]).toEqual([
      "Hello and there? garage",
      expect.stringContaining("garage"),
    ]);
  });

  test.each([
    ["welcome day", true],
    ["is that ok", true],
    ["have a nice day", false],
  ])("%j is searched for: %s", async (message, isSearched) => {
    const { searchedFor } = await handbook().query(message, { history: after("How do I book annual leave?") });
    expect(searchedFor.includes(message)).toBe(isSearched);
  });

  test("thanks are not searched for", async () => {
    const result = await handbook().query("Thanks!", { history: after("How do I book annual leave?") });
    expect([result.searchedFor, result.contexts]).toEqual(["", []]);
  });
});
