import { type Definition, qualifiedName } from "./definition.ts";

/** A name as it is asked for: `bar`, or `Foo.bar` with the owner `Foo`. */
export interface SymbolName {
  name: string;
  owner: string;
}

const MOST_NEAREST = 5;
const LONGEST_NAME = 80;

/** Takes `Foo.bar`, `Foo::bar`, `Foo#bar`, `foo->bar`, `(*Foo).bar` and `bar()`. */
export function parseSymbol(written: string): SymbolName {
  const parts = written
    .trim()
    .replace(/\(\)$/, "")
    .replace(/^\(\*?(\w+)\)/, "$1")
    .split(/\.prototype\.|\.|::|->|(?<=\w)#/);
  const name = parts.pop()?.replace(/^#/, "") ?? "";
  return { name, owner: parts.filter((part) => !["", "this", "self"].includes(part)).join(".") };
}

/** Those of a file's definitions that have this name. The folders and name of the file count as owners too. */
export function definitionsNamed(all: readonly Definition[], { name, owner }: SymbolName, filename = ""): Definition[] {
  const path = filename.replace(/\.\w+$/, "").split(/[\\/]/);
  return all.filter((definition) => {
    // Ruby's `valid?` loses its mark to the end of a question, and JavaScript's `#size` is asked for without its own.
    if (definition.name !== name && definition.name.replace(/^#|[?!]$/g, "") !== name) return false;
    const owners = [...path, ...definition.owner.split(".")];
    return owner === "" || owner.split(".").every((part) => owners.includes(part));
  });
}

/** From 0, for a name that differs only in case or `_`, to 1. Nothing for one that is not like it at all. */
export function distanceBetween(wanted: string, other: string): number | undefined {
  if (other.length > LONGEST_NAME || wanted.length > LONGEST_NAME) return undefined;
  const [a, b] = [folded(wanted), folded(other)];
  const [shorter, longer] = [Math.min(a.length, b.length), Math.max(a.length, b.length)];
  if (shorter * 2.5 < longer || shorter === 0) return undefined;
  if (shorter >= 4 && (a.includes(b) || b.includes(a))) return (0.6 * (longer - shorter)) / longer;
  const most = Math.floor(longer * 0.4);
  const edits = longer - shorter > most ? longer : editsBetween(a, b);
  return edits <= most ? edits / longer : undefined;
}

/** The few whose names are most like `wanted`, nearest first. */
export function nearest<Named extends Pick<Definition, "name" | "owner">>(wanted: SymbolName, all: Named[]): Named[] {
  const seen = new Set<string>();
  return all
    .flatMap((one) => {
      const distance = distanceBetween(wanted.name, one.name);
      const isOwned = wanted.owner !== "" && one.owner.endsWith(wanted.owner);
      return distance === undefined ? [] : [{ one, distance: distance - (isOwned ? 0.2 : 0) }];
    })
    .sort((a, b) => a.distance - b.distance)
    .map(({ one }) => one)
    .filter((one) => !seen.has(qualifiedName(one)) && seen.add(qualifiedName(one)))
    .slice(0, MOST_NEAREST);
}

function folded(name: string): string {
  return name.toLowerCase().replaceAll("_", "");
}

/** Two letters that change places are one edit. */
function editsBetween(a: string, b: string): number {
  let earlier: number[] = [];
  let above = Array.from({ length: b.length + 1 }, (_, at) => at);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const replaced = (above[j - 1] ?? 0) + (a[i - 1] === b[j - 1] ? 0 : 1);
      const swapped = i > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? (earlier[j - 2] ?? 0) + 1 : replaced;
      row.push(Math.min(replaced, swapped, (above[j] ?? 0) + 1, (row[j - 1] ?? 0) + 1));
    }
    [earlier, above] = [above, row];
  }
  return above[b.length] ?? 0;
}
