import type { OutlineBuilder } from "../outline/builder.ts";
import { Column } from "../outline/oddities.ts";
import type { Unit } from "../outline/unit.ts";
import type { Line } from "../text/lines.ts";
import type { Kind } from "./kind.ts";

// `path:12:text` and `path-12-context`, as grep writes them; `path:text` without line numbers.
const HIT_WITH_PATH = /^((?:[A-Za-z]:)?[^\s:]{0,300}?(?:\.[A-Za-z]\w{0,9}|\/[A-Za-z]+))(?::|-\d+-)/;
// `12:text` under a line that names the file, as ripgrep writes them.
const HIT_UNDER_PATH = /^\d+(?::(?!\d\d:\d\d)|-(?!\d))/;
// What a file's first hit is worth beside an odd one.
const USUAL = 0.7;
const MOST_SHAPES = 24;
const MOST_ODD = 8;

interface Hit {
  unit: Unit;
  /** Without its path and line number. */
  text: string;
}

function isSearchHit(line: string): boolean {
  return HIT_UNDER_PATH.test(line) || HIT_WITH_PATH.test(line) || line === "--";
}

/** Search results, as whole lines. With no question, odd hits come first, then every file once before any twice. */
export const searchHits: Kind = {
  name: "search_hits",
  form: "records",
  recognises: (evidence) => evidence.share(isSearchHit) > 0.6,
  outline: (builder, { lines }) => outlineSearchHits(builder, lines),
};

function outlineSearchHits(builder: OutlineBuilder, lines: Line[]): void {
  // A line of context under a heading can look like a path, as in `12-this.name: 1`.
  const hasHeadings = !isSearchHit(lines[0]?.text ?? "") && HIT_UNDER_PATH.test(lines[1]?.text ?? "");
  const seen = new Map<string | Unit | undefined, number>();
  const hits: Hit[] = [];
  let owners: Unit[] | undefined;
  let last: string | Unit | undefined;
  for (const line of lines) {
    const { text } = line;
    if (!isSearchHit(text)) {
      owners = [builder.addOwner(line, { salience: 0.9 * USUAL })];
      continue;
    }
    if (text === "--") {
      builder.add(line, { bond: 0.4 });
      continue;
    }
    const path = hasHeadings && HIT_UNDER_PATH.test(text) ? undefined : HIT_WITH_PATH.exec(text)?.[1];
    const heading = path === undefined ? owners?.[0] : undefined;
    const file = path ?? heading;
    const rest = text.slice(path?.length ?? 0);
    const isContext = /^-?\d+-/.test(rest);
    const turn = seen.get(file) ?? 0;
    if (!isContext) seen.set(file, turn + 1);
    const salience = (isContext ? USUAL / 4 : USUAL) / (1 + turn);
    const unit = builder.add(line, { parent: heading, inherit: 0.8, bond: file === last ? 0.4 : 0, salience });
    if (heading) unit.owners = owners;
    if (!isContext) hits.push({ unit, text: rest.replace(/^:?(?:\d+:){0,2}/, "") });
    last = file;
  }
  for (const odd of oddHits(hits)) odd.salience = 1;
}

/** The few hits whose punctuation is unlike that of the others, or that differ from their like in one word. */
function oddHits(hits: Hit[]): Unit[] {
  const shapes = new Column<Unit>();
  const wordsByShape = new Map<string, Column<Unit>[]>();
  for (const { unit, text } of hits) {
    const shape = text.replace(/"[^"]*"|'[^']*'|[\w\s]+/g, "");
    shapes.observe(shape, unit);
    if (wordsByShape.size >= MOST_SHAPES && !wordsByShape.has(shape)) continue;
    const columns = wordsByShape.get(shape) ?? [];
    wordsByShape.set(shape, columns);
    text.match(/\w+/g)?.forEach((word, at) => {
      columns[at] ??= new Column();
      columns[at].observe(word, unit);
    });
  }
  const odd = new Set([shapes, ...[...wordsByShape.values()].flat()].flatMap((column) => column.oddRows()));
  return [...odd].slice(0, MOST_ODD);
}
