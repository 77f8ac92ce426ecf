import { expect, it } from "vitest";
import { symbolQuestionIn } from "../src/symbols/question.ts";

it.each([
  ["Who calls `parse`?", "calls", "", "parse"],
  ["what functions call the parse() function in this repo", "calls", "", "parse"],
  ["find all callers of Parser::parse", "calls", "Parser", "parse"],
  ["where is (*Server).Serve called from?", "calls", "Server", "Serve"],
  ["where is MAX_SIZE used", "uses", "", "MAX_SIZE"],
  ["references to self.größe", "uses", "", "größe"],
  ["Where is the class Cart defined?", "definition", "", "Cart"],
  ["show me the source of Cart#empty?", "definition", "Cart", "empty"],
  ["show me Foo.bar", "definition", "Foo", "bar"],
  ["parse_config", "definition", "", "parse_config"],
])("reads %j", (question, wants, owner, name) => {
  expect(symbolQuestionIn(question)).toMatchObject({ wants, owner, name });
});

it.each([
  "who calls the customer back?",
  "why does parse fail on empty input",
  "where is the data stored",
  "--dry-run",
])("finds no symbol in %j", (question) => expect(symbolQuestionIn(question)).toBeUndefined());
