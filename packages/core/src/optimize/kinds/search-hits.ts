import type { OutlineBuilder } from "../outline/builder.ts";
import type { Unit } from "../outline/unit.ts";
import type { Line } from "../text/lines.ts";
import type { Kind } from "./kind.ts";

// `path:12:text` and `path-12-context`, as grep writes them; `path:text` without line numbers.
const HIT_WITH_PATH = /^((?:[A-Za-z]:)?[^\s:]{0,300}?(?:\.[A-Za-z]\w{0,9}|\/[A-Za-z]+))(?::|-\d+-)/;
// `12:text` under a line that names the file, as ripgrep writes them.
const HIT_UNDER_PATH = /^\d+(?::(?!\d\d:\d\d)|-(?!\d))/;

function isSearchHit(line: string): boolean {
  return HIT_UNDER_PATH.test(line) || HIT_WITH_PATH.test(line) || line === "--";
}

/** Search results, as whole lines. With no question, every file is shown once before any is shown twice. */
export const searchHits: Kind = {
  name: "search_hits",
  form: "records",
  recognises: (evidence) => evidence.share(isSearchHit) > 0.6,
  outline: (builder, { lines }) => outlineSearchHits(builder, lines),
};

function outlineSearchHits(builder: OutlineBuilder, lines: Line[]): void {
  let heading: Unit | undefined;
  let file: string | undefined;
  let hitsInFile = 0;
  for (const line of lines) {
    if (!isSearchHit(line.text)) {
      heading = builder.add(line, { salience: 0.9 });
      hitsInFile = 0;
      continue;
    }
    const path = HIT_WITH_PATH.exec(line.text)?.[1];
    if (path !== undefined && path !== file) hitsInFile = 0;
    file = path ?? file;
    builder.add(line, {
      parent: path === undefined && line.text !== "--" ? heading : undefined,
      inherit: 0.8,
      bond: hitsInFile > 0 ? 0.4 : 0,
      salience: line.text === "--" ? 0 : 1 / (1 + hitsInFile++),
    });
  }
}
