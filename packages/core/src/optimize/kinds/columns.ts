import type { Line } from "../text/lines.ts";
import type { Kind } from "./kind.ts";
import { outlineRows } from "./table.ts";

// Names in capitals, or capitalised and spaced out.
const CAPITALS = /^ *[A-Z%#][A-Z%#()/_.:+-]*(?: +[A-Z%#][A-Z\d%#()/_.:+-]*){2,} *$/;
const SPACED = /^ *[A-Z][\w%()/.-]*(?: +[A-Z\d%][\w%()/.-]*)+(?: on)? *$/;
const RULE = /^[-= ]+$/;
const SPACES = /\s+/;

/** Rows that are lined up with spaces under a header, as `ps`, `docker ps` and `kubectl get` print them. */
export const columns: Kind = {
  name: "columns",
  form: "records",
  recognises: ({ lines, sample }) => {
    const header = lines[0]?.text ?? "";
    if (!isHeader(header) || lines.length < 4) return false;
    const names = header.trim().split(/ {2,}/).length;
    const rows = sample.filter(({ text }) => /\S {2}/.test(text) || text.trim().split(SPACES).length >= names + 2);
    const padded = sample.filter(({ text }) => /\S {2,}\S/.test(text));
    return rows.length > sample.length * 0.9 && padded.length > sample.length / 2;
  },
  outline(builder, { lines }) {
    const starts = lines.flatMap((line, at) => (at === 0 || opensTable(line, lines[0]) ? [at] : []));
    starts.forEach((start, nth) => {
      const [header, ...rows] = lines.slice(start, starts[nth + 1]);
      if (!header) return;
      const rule = RULE.test(rows[0]?.text ?? "") ? rows.shift() : undefined;
      const unit = builder.add({ start: header.start, end: (rule ?? header).end }, { salience: 1 });
      outlineRows(builder, rows, unit, SPACES);
    });
  },
};

function isHeader(line: string): boolean {
  return /\S {2,}\S/.test(line) && (CAPITALS.test(line) || SPACED.test(line));
}

function opensTable({ text, afterBlank }: Line, first: Line | undefined): boolean {
  return text === first?.text || (afterBlank && isHeader(text));
}
