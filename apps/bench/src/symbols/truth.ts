import { readdirSync } from "node:fs";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import { run } from "../folders/download.ts";
import { ctagsFacts } from "./ctags.ts";
import type { Fact } from "./fact.ts";
import { oxcFacts } from "./oxc.ts";
import type { Repository } from "./repositories.ts";

const script = (name: string) => fileURLToPath(new URL(`../../symbols/${name}`, import.meta.url));

const COMMANDS = {
  python: ["python3", script("truth.py")],
  go: ["go", "run", script("truth.go"), "--"],
  java: ["java", script("Truth.java")],
};

/** A repository's functions and calls, by tools that share nothing with the product's parser. */
export function factsOf(folder: string, { truth, extensions }: Repository): Fact[] {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => extensions.includes(extname(path)) && !/(?:^|\/)\./.test(path))
    .sort();
  if (truth === "oxc") return paths.flatMap((path) => oxcFacts(folder, path));
  if (truth === "ctags") return ctagsFacts(folder, paths);
  const command = COMMANDS[truth];
  const lines = run(folder, [...command, ...paths], { GO111MODULE: "off" })
    .trim()
    .split("\n");
  return lines.map((line) => {
    const [kind, name = "", path = "", from, to] = line.split("\t");
    return { kind: kind === "call" ? "call" : "function", name, path, from: Number(from), to: Number(to) };
  });
}
