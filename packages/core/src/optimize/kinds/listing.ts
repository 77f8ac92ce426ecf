import type { OutlineBuilder } from "../outline/builder.ts";
import type { Unit } from "../outline/unit.ts";
import type { Line } from "../text/lines.ts";
import type { Evidence } from "./evidence.ts";
import type { Kind } from "./kind.ts";

const PATH = /^(?:[A-Za-z]:)?[^\s:"<>|=,;][^\t:"<>|]*$/;
// As `git status` and `git diff --name-status` say what became of a file.
const STATUS = /^(?:\t(?:[a-z ]{3,16}: +)?|[ MADRCU?!]{2} |[MADT]\t)/;
const SLASH = /[/\\]/;
const FOLDER_HEADING = /^(?:[.~/]|[^\s:]+\/)[^:]*:$|^[^\s:]+:$/;
const LONGEST_PREFIX = 200;
const DEEPEST = 64;

const shared = { name: "listing", form: "records", keepsRepeats: true } as const;

/** One path to a line, as `find` and `git status` print them. Every folder is shown before any folder's second file. */
export const paths: Kind = {
  ...shared,
  recognises: (evidence) =>
    evidence.lines.length >= 10 &&
    evidence.share(isPath) > 0.9 &&
    evidence.share(SLASH) > 0.6 &&
    evidence.share((line) => /^[^/\\]* |(?: \S+){4}/.test(line.replace(STATUS, ""))) < 0.3,
  outline: (builder, { lines }) => outlinePaths(builder, lines),
};

/** Names under the path of their folder, as `ls -R` prints them. */
export const folders: Kind = {
  ...shared,
  recognises: hasFolderHeadings,
  outline: (builder, { lines }) => outlineFolders(builder, lines),
};

/** A drawn tree, of files or of dependencies. */
export const branches: Kind = {
  ...shared,
  recognises: (evidence) => evidence.share((line) => depthOfBranch(line) > 0) > 0.8,
  outline: (builder, { lines }) => outlineBranches(builder, lines),
};

/** Shallow folders first. Each is worth more than twice any file, which no saving in markers makes up. */
function folderSalience(depth: number): number {
  return 0.5 + 0.5 / (1 + depth / 2);
}

/** The files of one folder take turns with those of the others. A file of a new type moves up. */
class Turns {
  readonly #types = new Map<string, number>();
  #files = 0;

  next(name: string): number {
    const type = /\.\w{1,10}$/.exec(name.slice(-12))?.[0] ?? "";
    const ofType = this.#types.get(type) ?? 0;
    this.#types.set(type, ofType + 1);
    return 0.04 + 0.2 / (1 + Math.min(this.#files++, 2 * ofType + 1) / 4);
  }
}

function isPath(line: string): boolean {
  return PATH.test(line.replace(STATUS, ""));
}

function outlinePaths(builder: OutlineBuilder, lines: Line[]): void {
  const folderOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf("/"), path.lastIndexOf("\\")));
  const names = lines.map(({ text }) => text.replace(/[/\\]$/, ""));
  const parents = new Set(names.map(folderOf));
  const shown = new Map<string, Turns>();
  let remarks = 0;
  let section: Unit[] | undefined;
  lines.forEach((line, at) => {
    const path = names[at] ?? "";
    if (!isPath(line.text)) {
      const isHeading = line.text.endsWith(":");
      const unit = builder.add(line, { salience: isHeading ? 1 : 1 / (1 + remarks++) });
      if (isHeading) shown.clear();
      if (isHeading || line.afterBlank) section = isHeading ? [unit] : undefined;
      return;
    }
    const folder = parents.has(path) || path !== line.text ? path : folderOf(path);
    const turns = shown.get(folder);
    if (!turns) shown.set(folder, new Turns());
    const salience = turns ? turns.next(path) : folderSalience(folder.split(SLASH).length);
    builder.add(line, { parent: section?.[0], inherit: 0.8, salience, bond: turns ? 0.15 : 0 }).owners = section;
  });
}

function hasFolderHeadings({ lines, sample }: Evidence): boolean {
  if (!lines.slice(0, 200).some(isFolderHeading) || sample.some(({ text }) => /^\s{2,}\S+:/.test(text))) return false;
  const blocks = lines.filter(({ afterBlank }, at) => afterBlank && at > 0);
  const headings = blocks.filter(isFolderHeading);
  const nested = headings.filter(({ text }) => text.includes("/"));
  return nested.length > blocks.length * 0.7 && headings.length > blocks.length * 0.9;
}

function isFolderHeading({ text, afterBlank }: Line): boolean {
  return afterBlank && text.endsWith(":") && FOLDER_HEADING.test(text);
}

function outlineFolders(builder: OutlineBuilder, lines: Line[]): void {
  let owners: Unit[] | undefined;
  let turns = new Turns();
  for (const line of lines) {
    if (isFolderHeading(line)) {
      owners = [builder.addOwner(line, { salience: folderSalience(line.text.split("/").length) })];
      turns = new Turns();
      continue;
    }
    const salience = /^total \d/.test(line.text) ? 0.01 : turns.next(line.text);
    builder.add(line, { parent: owners?.[0], inherit: 0.8, bond: 0.15, salience }).owners = owners;
  }
}

/** From 1, or 0 for a line that is no branch. */
function depthOfBranch(line: string): number {
  const branch = line.slice(0, LONGEST_PREFIX).search(/[├└]─|[|`+\\]--[ -]/);
  return branch >= 0 && /^[│| \u00a0]*$/.test(line.slice(0, branch)) ? branch + 1 : 0;
}

function outlineBranches(builder: OutlineBuilder, lines: Line[]): void {
  const open: { depth: number; owners: Unit[]; turns: Turns }[] = [];
  const top = new Turns();
  lines.forEach((line, at) => {
    const depth = depthOfBranch(line.text);
    while ((open.at(-1)?.depth ?? -1) >= depth) open.pop();
    const above = open.at(-1);
    // The root and the totals stand at the margin.
    const isFolder = depth === 0 || depthOfBranch(lines[at + 1]?.text ?? "") > depth;
    const salience = isFolder ? folderSalience(open.length) : (above?.turns ?? top).next(line.text);
    const unit = builder.add(line, { parent: above?.owners[0], inherit: 0.7, bond: isFolder ? 0 : 0.15, salience });
    unit.owners = above?.owners;
    if (isFolder && open.length < DEEPEST) open.push({ depth, owners: [unit], turns: new Turns() });
  });
}
