import { describe, expect, test } from "vitest";
import { Agent, optimize, SourceRegistry } from "../src/index.ts";
import { outlineText } from "../src/optimize/kinds/index.ts";
import { extractQueryTerms } from "../src/ranking/query.ts";
import { filler, range } from "./support.ts";

const fit = async (blocks: string[], query: string, maxTokens = 120) =>
  (await optimize(blocks.join("\n\n"), { query, maxTokens })).text.replace(/\s+/g, " ");
const apart = (blocks: string[], other = filler) => blocks.flatMap((block) => [...range(20, other), block]);

const QUESTION = "Where did the director of Low Tide grow up?";
const FILM = "Low Tide is a silent comedy. Its director was Marta Quill, then unknown.";
const PERSON = "Marta Quill spent her childhood in Port Ansel.";
const STRANGER = "Oskar Venn spent his childhood in Greywater.";

describe("questions that need several passages", () => {
  test("a name leads to the paragraph about it, and not to a stranger's", async () => {
    const output = await fit(apart([STRANGER, PERSON, FILM]), QUESTION);
    expect(output).toContain(FILM);
    expect(output).toContain(PERSON);
    expect(output).not.toContain(STRANGER);
  });

  test("a second name leads on from there", async () => {
    const town = "Port Ansel lies in the province of Keld.";
    expect(await fit(apart([town, PERSON, FILM]), "In which province did the director of Low Tide grow up?")).toContain(
      town,
    );
  });

  test("a name is found across a line break", async () => {
    const wrapped = "For many years the family of the painter Marta\nQuill kept bees on an island.";
    expect(await fit(apart([wrapped, FILM]), QUESTION)).toContain("Marta Quill kept bees");
  });

  test("a script without capitals is followed by a paragraph's opening", async () => {
    const blocks = apart(
      ["林远舟幼年住在青石镇。", "电影《退潮》的导演是林远舟。"],
      (i) => `第${i}天天气很好，我们去公园散步。`,
    );
    expect(await fit(blocks, "《退潮》的导演来自何处？")).toContain("青石镇");
  });

  test("a name leads to another document", async () => {
    const documents = [STRANGER, PERSON, FILM].map((text, at) => ({
      text: [...range(20, (i) => filler(i + at * 20)), text].join("\n\n"),
    }));
    const registry = new SourceRegistry();
    registry.register({ name: "films", description: "Films and their directors", search: () => documents });
    const { text } = await new Agent({ agentId: "test", registry }).query(QUESTION, { maxTokens: 250 });
    expect(text).toContain(PERSON);
    expect(text).not.toContain(STRANGER);
  });

  test("the section about a thing beats those that mention it", async () => {
    const mentions = range(12, (i) => `## Shed ${i}\n\nShed ${i} holds a larch plank, a larch beam and larch pegs.`);
    expect(await fit([...mentions, "## Larch\n\nA conifer that drops its needles."], "larch", 40)).toContain("conifer");
  });

  test("common words count where they are a title", () => {
    expect(extractQueryTerms("who sang Let It Be?")).toEqual(["sang", "let", "it", "be"]);
    expect(extractQueryTerms("Who Is The Singer?")).toEqual(["singer"]);
  });
});

test.each([
  [
    "before a name",
    "The harbour board met in the spring and agreed that the old\ncrane would be sold to the yard that is run by Marta Quill\nJunior before the autumn storms arrive on the northern coast.",
  ],
  ["in Chinese", "港务局在春天开会并且一致同意把那台旧起重机\n在秋季风暴到来之前卖给北岸的那家造船厂。"],
])("a sentence that is wrapped %s is one unit", (_, text) => {
  expect(outlineText(text, 500).units).toHaveLength(1);
});
