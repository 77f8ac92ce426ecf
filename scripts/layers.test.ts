import { expect, test } from "vitest";
import { layerViolations } from "./layers.ts";

const check = (id, dependencies, specifier = "./own.ts") =>
  layerViolations({ id, manifest: { name: id, dependencies }, imports: [["a.ts", specifier]] });

test("a package may use those before it", () => {
  expect(check("local", { "@pystreammcp/core": "workspace:*" }, "@pystreammcp/core/internal")).toEqual([]);
});

test.each([
  ["a later package", check("core", { "@pystreammcp/local": "*" })],
  ["internals under a range", check("local", { "@pystreammcp/core": "workspace:^" }, "@pystreammcp/core/internal")],
  ["Node in core", check("core", {}, "node:fs")],
  ["an undeclared import", check("local", { zo: "*" }, "zod")],
  ["an unplaced package", check("new", {})],
])("%s is a violation", (_, violations) => {
  expect(violations).toHaveLength(1);
});
