import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { recount } from "../count.ts";
import { unpackedPackage } from "../folders/download.ts";
import { folderAgent } from "../folders/folder-agent.ts";
import type { Fact } from "./fact.ts";
import type { Repository } from "./repositories.ts";
import { factsOf } from "./truth.ts";

export const BUDGET = 2000;
/** Large enough for all that grep prints of nearly any name. */
export const LARGE_BUDGET = 50_000;

/** One question, as it was answered within one budget. */
export interface Trial {
  question: string;
  budget: number;
  text: string;
  /** The calls or definitions that there are, and those that the answer lacks. */
  wanted: Fact[];
  missed: Fact[];
  tokens: number;
  grepTokens: number;
}

/** Asks for the callers and the definitions of a seeded sample of a repository's functions. */
export async function measureRepository(repository: Repository, indexPath: string, count: number) {
  const folder = join(unpackedPackage(repository), repository.folder);
  const byName = new Map<string, Fact[]>();
  for (const fact of factsOf(folder, repository))
    byName
      .set(fact.name, byName.get(fact.name) ?? [])
      .get(fact.name)
      ?.push(fact);
  const factsNamed = (name: string, kind: Fact["kind"]) =>
    (byName.get(name) ?? []).filter((fact) => fact.kind === kind);
  const names = [...byName.keys()]
    .filter((name) => /^\w{3,}$/.test(name) && factsNamed(name, "function").length > 0)
    .map((name) => ({ name, seed: createHash("sha256").update(name).digest("hex") }))
    .sort((a, b) => (a.seed < b.seed ? -1 : 1))
    .map(({ name }) => name);

  const { agent, source } = folderAgent(folder, indexPath, {});
  const grep = (name: string) => {
    const { stdout } = spawnSync("grep", ["-rnwI", "--exclude-dir=.*", name], {
      cwd: folder,
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    });
    return recount(stdout);
  };
  const bodyOf = ({ path, from, to }: Fact) =>
    readFileSync(join(folder, path), "utf8")
      .split("\n")
      .slice(from - 1, to)
      .join("\n")
      .trim();
  const ask = async (
    question: string,
    wanted: Fact[],
    grepTokens: number,
    has: (text: string, fact: Fact) => boolean,
  ) => {
    const trials: Trial[] = [];
    for (const budget of [BUDGET, LARGE_BUDGET]) {
      const { text } = await agent.query(question, { maxTokens: budget });
      const missed = wanted.filter((fact) => !has(text, fact));
      trials.push({ question, budget, text, wanted, missed, tokens: recount(text), grepTokens });
    }
    return trials;
  };

  const calls: Trial[] = [];
  const definitions: Trial[] = [];
  try {
    for (const name of names.filter((name) => factsNamed(name, "call").length > 0).slice(0, count)) {
      const lines = new Map(factsNamed(name, "call").map((fact) => [`${fact.path}:${fact.from}`, fact]));
      calls.push(...(await ask(`who calls ${name}?`, [...lines.values()], grep(name), givesPlace)));
    }
    for (const name of names.filter((name) => factsNamed(name, "function").length === 1).slice(0, count)) {
      const wanted = factsNamed(name, "function");
      const plain = grep(name) + recount(wanted.map(bodyOf).join("\n"));
      definitions.push(
        ...(await ask(`where is ${name} defined?`, wanted, plain, (text, fact) => text.includes(bodyOf(fact)))),
      );
    }
  } finally {
    await source.close();
  }
  return { calls, definitions };
}

/** Whether the text that a model reads gives a call's file and line: quoted, or among the calls that are not shown. */
function givesPlace(text: string, { path, from }: Fact): boolean {
  const section = text.split("\n\n").find((block) => block.startsWith(`[${path}]`) || block.startsWith(`[${path} `));
  if (section && new RegExp(`^${from}[: ]`, "m").test(section)) return true;
  const places = /^\[\d+ of them not shown: (.*)\]$/m.exec(text)?.[1]?.split("; ") ?? [];
  return places.some(
    (place) =>
      place.startsWith(`${path}:`) &&
      place
        .slice(path.length + 1)
        .split(",")
        .includes(`${from}`),
  );
}
