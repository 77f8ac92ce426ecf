import { describe, expect, test } from "vitest";
import { Agent, MemoryStore, optimize, SourceRegistry, ToolIndex } from "../src/index.ts";
import { ToolCatalog } from "../src/internal-calls.ts";
import { findToolsOperation } from "../src/internal-operations.ts";
import { arbitraryModels, recordingEmbedder } from "./fake-models.ts";

const paragraphs = (count: number, write: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => write(at)).join("\n\n");
const prose = (count = 40) =>
  paragraphs(
    count,
    (at) =>
      `The parcel with the label PX-${1000 + at} was taken to the depot by the night driver, and it is still waiting there for a van.`,
  );
const TOOLS = [
  { name: "send_mail", description: "Send a message" },
  { name: "read_file", description: "Read a file from the disk" },
];
const ASK = { query: "Where is the parcel?", maxTokens: 150 };
const broken = { id: "broken", embed: () => Promise.reject(new Error("out of memory")) };

describe("vectors", () => {
  test("are cached by model, content and scope", async () => {
    const store = new MemoryStore();
    const [first, again, other, scoped] = ["a", "a", "b", "a"].map((id) => recordingEmbedder(id));
    const cold = await optimize(prose(), { ...ASK, store, embedder: first });
    expect(await optimize(prose(), { ...ASK, store, embedder: again })).toEqual(cold);
    await optimize(prose(), { ...ASK, store, embedder: other });
    await optimize(prose(), { ...ASK, store, embedder: scoped, scope: "tenant" });
    expect([first, again, other, scoped].map(({ passages }) => passages.length)).toEqual([40, 0, 40, 40]);
    await optimize(prose(41), { ...ASK, store, embedder: again });
    expect(again.passages).toHaveLength(1);
  });

  test("are worked out again when they are damaged or of another length", async () => {
    const store = new MemoryStore();
    await new ToolIndex(TOOLS, { store, embedder: recordingEmbedder() }).search("mail");
    for (const key of await store.keys("cache")) await store.set("cache", key, "%%%");
    for (const embedder of [recordingEmbedder(), recordingEmbedder("recording", () => [1, 2])]) {
      await new ToolIndex(TOOLS, { store, embedder }).search("mail");
      expect(embedder.passages).toHaveLength(2 * TOOLS.length);
    }
  });

  test("are still used when the store fails", async () => {
    const warnings = [];
    const store = new MemoryStore({ maxSize: 1 });
    const index = new ToolIndex(TOOLS, { store, embedder: recordingEmbedder(), onWarning: (w) => warnings.push(w) });
    expect(await index.search("mail")).not.toEqual([]);
    expect(warnings).toMatchObject([{ code: "store_failed" }]);
  });
});

test("the models read a bounded part of a huge text, and say so", async () => {
  const embedder = recordingEmbedder();
  const shortlists = [];
  const rerank = async (_, texts) => {
    shortlists.push(texts);
    return texts.map((text) => text.length);
  };
  const options = { query: "Where is PX-2998?", maxTokens: 150, embedder, reranker: { id: "r", rerank } };
  const { text, warnings } = await optimize(prose(2000), options);
  expect(embedder.passages).toHaveLength(512);
  expect(shortlists.map(({ length }) => length)).toEqual([16]);
  expect(warnings).toMatchObject([{ code: "semantic_limit" }]);
  expect(text).toContain("PX-2998");
});

test("an exact identifier or name wins, whatever the models say", async () => {
  for (let id = 1000; id < 1040; id += 3) {
    const { text } = await optimize(prose(), { query: `Where is parcel PX-${id}?`, maxTokens: 70, ...arbitraryModels });
    expect(text).toContain(`PX-${id}`);
  }
  const tools = Array.from({ length: 30 }, (_, at) => ({ name: `get_item_${at}`, description: "Get an item" }));
  const index = new ToolIndex(tools, arbitraryModels);
  for (const tool of tools) expect((await index.search(`call ${tool.name} for me`))[0].tool).toBe(tool);
});

test.each([
  ["JSON", "parcel 7", JSON.stringify(Array.from({ length: 200 }, (_, id) => ({ id, name: `parcel ${id}` })))],
  [
    "a log",
    "parcel 7",
    Array.from({ length: 200 }, (_, at) => `2026-01-01 10:00:00 INFO parcel ${at} sent`).join("\n"),
  ],
  ["German", "Paket 7", paragraphs(40, (at) => `Das Paket ${at} wurde von der Fahrerin in das Lager gebracht.`)],
  ["Polish", "paczka 7", paragraphs(40, (at) => `Paczka ${at} jest w magazynie, gdzie czeka na kierowcę od rana.`)],
  ["Chinese", "包裹 7", paragraphs(40, (at) => `包裹 ${at} 已经送到仓库，正在等待司机。`)],
  ["a Russian question", "Где посылка PX-1007?", prose()],
])("an English model leaves %s to the lexical ranking", async (_, query, text) => {
  const options = { query, maxTokens: 150 };
  expect(await optimize(text, { ...options, embedder: broken })).toEqual(await optimize(text, options));
});

describe("a model that fails", () => {
  test.each([
    [broken.embed, /"bad" failed: out of memory/],
    [async () => [], /0 vectors for 1 texts/],
    [async (texts) => texts.map(() => [Number.NaN]), /not finite/],
    [async (texts) => texts.map((text) => Array(text.length).fill(1)), /vectors of \d+ and of \d+ numbers/],
  ])("is an error that names it", async (embed, message) => {
    const failure = { code: "model_failed", message: expect.stringMatching(message) };
    await expect(optimize(prose(), { ...ASK, embedder: { id: "bad", embed } })).rejects.toMatchObject(failure);
  });

  test("gives the lexical result and one warning, where that is allowed", async () => {
    const models = { embedder: broken, semanticFallback: true };
    const warnings = [{ code: "model_failed", message: expect.stringContaining("out of memory") }];
    expect(await optimize(prose(), { ...ASK, ...models })).toMatchObject({
      ...(await optimize(prose(), ASK)),
      warnings,
    });
    expect(await new ToolIndex(TOOLS, models).search("mail")).toEqual(await new ToolIndex(TOOLS).search("mail"));

    const agent = new Agent({ agentId: "a", maxTokens: 200, ...models });
    agent.registry.register({ name: "notes", description: "parcel notes", content: prose() });
    expect((await agent.query(ASK.query)).warnings).toMatchObject(warnings);
    const find = findToolsOperation(agent, async () => ({ catalog: new ToolCatalog(TOOLS) }));
    expect((await find.run({ query: "mail" }, {})).data).toMatchObject({ tools: [{ name: "send_mail" }], warnings });
  });

  test("is asked again by the next search", async () => {
    let failures = 1;
    const embed = async (texts, { kind }) => (kind === "passage" && failures-- > 0 ? [] : texts.map(() => [1]));
    const index = new ToolIndex(TOOLS, { embedder: { id: "flaky", embed } });
    await expect(index.search("mail")).rejects.toMatchObject({ code: "model_failed" });
    expect((await index.search("mail"))[0].tool.name).toBe("send_mail");
  });

  test("does not hold up a cancelled call, nor turn it into a fallback", async () => {
    const stop = new AbortController();
    const embedder = { id: "hangs", embed: () => new Promise(() => stop.abort(new Error("stopped"))) };
    const call = optimize(prose(), { ...ASK, embedder, semanticFallback: true, signal: stop.signal });
    await expect(call).rejects.toThrow(/^stopped$/);
  });
});

test("a passage that is reached through a name stays, though the models see nothing in it", async () => {
  const born = "Mara Quill came into the world at Tromsby in 1961, as the youngest child of two lighthouse keepers.";
  const other = (at: number) =>
    `The archive has reel ${at}, which shows a harbour at dawn, with the boats that go out for herring and the gulls above them.`;
  const film =
    "Low Tide is a film whose director was Mara Quill, and it was shot over one winter on a northern island.";
  const text = [film, paragraphs(20, other), born, paragraphs(20, (at) => other(at + 20))].join("\n\n");
  const embedder = recordingEmbedder("films", (passage) => (/Low Tide|reel 3[1-6],/.test(passage) ? [1, 0] : [0, 1]));
  const ask = { query: "Where was the director of Low Tide born?", maxTokens: 130, strategy: "quality_first" } as const;
  const result = await optimize(text, { ...ask, embedder });
  expect(result.techniques).toContain("semantic_ranking");
  expect(result.text).toContain(born);
});

test("among lists of names, one telling word outweighs the models", async () => {
  const first = async (join: string) => {
    const embedder = recordingEmbedder("zoo", (text) => (/keeper|heaviest/.test(text) ? [1, 0] : [0, 1]));
    const registry = new SourceRegistry({ embedder });
    const columns = { a: "id tusk age herd", b: "id keeper wage shift", c: "id gate fee day", d: "id van load road" };
    for (const [name, words] of Object.entries(columns))
      registry.register({ name, description: words.replaceAll(" ", join) });
    return (await registry.discover("heaviest tusk"))[0]?.name;
  };
  expect([await first(", "), await first(" and ")]).toEqual(["a", "b"]);
});

test("what is not a model is refused at once", () => {
  expect(() => new SourceRegistry({ embedder: { embedQuery() {} } })).toThrow(/embedder must be .* adapter/);
  expect(() => new Agent({ agentId: "a", reranker: "a name" })).toThrow(/reranker must be/);
  expect(() => new ToolIndex(TOOLS, { embedder: null })).toThrow(/embedder must be/);
});

describe("tools by meaning", () => {
  const TOPICS = [/rain|forecast|天气/, /money|invoice/, /letter|mail/];
  const byTopic = () =>
    recordingEmbedder("topics", (text) => {
      const topic = TOPICS.findIndex((pattern) => pattern.test(text));
      return [0, 1, 2, -1].map((at) => Number(at === topic));
    });
  const tools = ["forecast", "invoice", "mail", "other"].map((name) => ({ name }));
  const found = async (index: ToolIndex, query: string) => (await index.search(query)).map(({ tool }) => tool.name);

  test("each sentence of a request finds its own tool", async () => {
    const index = new ToolIndex(tools, { embedder: byTopic() });
    expect(await found(index, "Will it rain? Then ask for the money.")).toEqual(["forecast", "invoice"]);
  });

  test("the model reads the name apart, and the names of the parameters", async () => {
    const embedder = byTopic();
    const inputSchema = { properties: { zipCode: {}, days: {} } };
    const odd = { name: "odd", inputSchema: { properties: null } };
    const tool = { name: "get_forecast", server: "sky", description: "Looks ahead.", inputSchema };
    await new ToolIndex([tool, odd], { embedder }).search("rain");
    expect(embedder.passages).toEqual([
      "get forecast: Looks ahead. (sky) zip Code, days",
      "sky: get forecast",
      "odd:",
      "odd",
    ]);
  });

  test("a tool that is described in another language is found by its name", async () => {
    const embedder = byTopic();
    const foreign = [
      { name: "forecast", description: "查询城市的天气" },
      { name: "发票", description: "给客户开发票 VAT" },
    ];
    const index = new ToolIndex([...foreign, { name: "mail" }], { embedder });
    expect(await found(index, "rain")).toEqual(["forecast"]);
    expect(await found(index, "VAT")).toEqual(["发票"]);
    expect(embedder.passages).toEqual(["forecast", "mail:", "mail"]);
  });

  test("the reranker is asked only where no embedder reads the question", async () => {
    const asked: string[] = [];
    const rerank = async (query, texts) => texts.map(() => asked.push(query));
    const index = new ToolIndex(
      ["a", "b"].map((name) => ({ name, description: "rain 天气" })),
      { embedder: byTopic(), reranker: { id: "counting", multilingual: true, rerank } },
    );
    await index.search("rain");
    await index.search("天气");
    expect(new Set(asked)).toEqual(new Set(["天气"]));
  });
});
