import { expect, test, vi } from "vitest";
import { SourceRegistry, ToolIndex } from "../src/index.ts";
import { loadRareness } from "../src/ranking/common-words.ts";

vi.mock("../src/ranking/common-words.ts", { spy: true });

const ITEMS = [
  { name: "getForecast", description: "Weather conditions for a city" },
  { name: "create_invoice", description: "Bill a customer" },
  { name: "mute", description: "Do not bother anyone" },
];
const found = async (index: ToolIndex, query: string) => (await index.search(query)).map(({ tool }) => tool.name);

test("a search with no word like a typo loads no dictionary", async () => {
  vi.mocked(loadRareness).mockClear();
  expect(await found(new ToolIndex(ITEMS), "weather tomorrow in Reykjavik")).toEqual(["getForecast"]);
  expect(loadRareness).not.toHaveBeenCalled();
});

test.each([
  ["waether", "getForecast"],
  ["froecast", "getForecast"],
  ["an inovice please", "create_invoice"],
  ["cutsomer", "create_invoice"],
])("tools and sources are found by %j", async (query, name) => {
  const index = new ToolIndex(ITEMS);
  expect(await found(index, query)).toEqual([name]);
  expect(await found(index, query)).toEqual([name]);
  const registry = new SourceRegistry();
  for (const item of ITEMS) registry.register(item);
  expect(await registry.discover(query)).toMatchObject([{ name }]);
});

test("a real word is not rewritten", async () => {
  expect(await found(new ToolIndex(ITEMS), "brother")).toEqual([]);
});

test("a source's words are known as soon as it is registered", async () => {
  const registry = new SourceRegistry();
  registry.register(ITEMS[0]);
  expect(await registry.discover("inovice")).toEqual([]);
  registry.register(ITEMS[1]);
  expect(await registry.discover("inovice")).toMatchObject([{ name: "create_invoice" }]);
});
