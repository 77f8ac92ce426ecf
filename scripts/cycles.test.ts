import { expect, test } from "vitest";
import { describeCycle, folderCycles, valueImports } from "./cycles.ts";

const cyclesOf = (files: Record<string, string>) =>
  folderCycles(Object.entries(files).flatMap(([file, source]) => valueImports(file, source)));
const membersOf = (files: Record<string, string>) => cyclesOf(files).map(({ members }) => members);
const answeredBy = (source: string) => membersOf({ "a/x.ts": 'import "../b/y.ts";', "b/z.ts": source });

test.each([
  'import { x } from "../a/x.ts";',
  'import {\n  type X,\n  x,\n} from "../a/x.ts";',
  'import { type X } from "../a/x.ts";',
  'export { x } from "../a/x.ts";',
  'export * from "../a/x.ts";',
  'const load = () => import("../a/x.ts");',
  "const load = () => import(`../a/x.ts`);",
])("%s closes a cycle", (source) => {
  expect(answeredBy(source)).toEqual([["a/", "b/"]]);
});

test.each([
  'import type { X } from "../a/x.ts";',
  'export type { X } from "../a/x.ts";',
  'export type * from "../a/x.ts";',
  'type X = typeof import("../a/x.ts");',
  '// import "../a/x.ts";\nconst text = \'import("../a/x.ts")\';',
  'import "a/x.ts";',
])("%s does not", (source) => {
  expect(answeredBy(source)).toEqual([]);
});

test("a long cycle is named with its imports, and without what only leads to it", () => {
  const cycles = cyclesOf({
    "index.ts": 'import "./a/x.ts";',
    "a/x.ts": 'import "../b/deep/y.ts"; import "../leaf/w.ts";',
    "b/y.ts": 'import "../main.ts";',
    "main.ts": 'import "./a/other.ts";',
  });
  expect(cycles.map(describeCycle)).toEqual([
    `a/, b/, main.ts import each other's values:
  a/ -> b/
    a/x.ts imports b/deep/y.ts
  b/ -> main.ts
    b/y.ts imports main.ts
  main.ts -> a/
    main.ts imports a/other.ts`,
  ]);
});

test("siblings are checked at every depth", () => {
  expect(membersOf({ "p/a/x.ts": 'import "../b/y.ts";', "p/b/z.ts": 'import "../a/w.ts";' })).toEqual([
    ["p/a/", "p/b/"],
  ]);
  expect(membersOf({ "p/x.ts": 'import "./a/y.ts";', "p/a/z.ts": 'import "../x.ts";' })).toEqual([["p/a/", "p/x.ts"]]);
});

test("files count on their own in src, but not within one folder", () => {
  expect(membersOf({ "x.ts": 'import "./y.ts";', "y.ts": 'import "./x.ts";' })).toEqual([["x.ts", "y.ts"]]);
  expect(membersOf({ "a/x.ts": 'import "./y.ts";', "a/y.ts": 'import "./x.ts";' })).toEqual([]);
});

test("a file that cannot be parsed is an error", () => {
  expect(() => valueImports("a.ts", "import {")).toThrow("a.ts cannot be parsed");
});
