import type { OutlineBuilder } from "../outline/builder.ts";
import { Column, ODD_SALIENCE, sampleSalience } from "../outline/oddities.ts";
import type { Unit } from "../outline/unit.ts";
import type { Line } from "../text/lines.ts";
import type { Kind } from "./kind.ts";

const DELIMITERS = ["\t", ",", ";", "|"];
const MOST_TITLE_LINES = 10;
const MOST_LINES_IN_A_ROW = 50;

interface TableLayout {
  delimiter: string;
  /** The index of the header line. Lines above it are a title or notes. */
  header: number;
}

/** Delimited rows under their header. */
export const table: Kind = {
  name: "csv",
  form: "records",
  recognises: ({ text, lines }) => detectTable(text, lines) !== undefined,
  outline(builder, { text, lines }) {
    const layout = detectTable(text, lines);
    if (layout) outlineTable(builder, lines, layout);
  },
};

function cellsOf(row: string, delimiter: string | RegExp): string[] {
  if (delimiter instanceof RegExp) return row.trim().split(delimiter);
  const unquoted = row.includes('"') ? row.replace(/"[^"]*"/g, (cell) => cell.replaceAll(delimiter, " ")) : row;
  return unquoted.split(delimiter);
}

/** Joins the lines of a row whose quoted cell holds line breaks. */
function joinRows(text: string, lines: Line[]): Line[] {
  const hasOpenQuote = ({ start, end }: Line) => text.slice(start, end).split('"').length % 2 === 0;
  const rows: Line[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at];
    if (!line) break;
    // An inch mark is not an opening quote: that follows a delimiter.
    const opens =
      hasOpenQuote(line) && /(?:^|[\t,;|])"[^"]*(?:""[^"]*)*$/.test(text.slice(line.start, line.end).slice(-2000));
    const more = opens ? lines.slice(at + 1, at + MOST_LINES_IN_A_ROW).findIndex(hasOpenQuote) + 1 : 0;
    at += more;
    rows.push(more > 0 ? { ...line, end: lines[at]?.end ?? line.end } : line);
  }
  return rows;
}

/** Recognises delimited text by a header of names, with rows of as many cells under it. */
function detectTable(text: string, lines: Line[]): TableLayout | undefined {
  const rows = joinRows(text, lines.slice(0, 100)).map(({ start, end }) =>
    text.slice(start, Math.min(end, start + 20_000)),
  );
  for (const delimiter of DELIMITERS) {
    const cells = rows.map((row) => cellsOf(row, delimiter));
    if (isRagged(cells)) return { delimiter, header: 0 };
    const width = cells.map((row) => row.length).sort((a, b) => a - b)[cells.length >> 1] ?? 0;
    const header = cells.findIndex(
      (row) => row.length === width && row.filter((cell) => cell.trim()).length >= Math.max(2, width / 2),
    );
    if (header < 0 || header > MOST_TITLE_LINES) continue;
    const body = cells.slice(header + 1);
    const names = cells[header] ?? [];
    const isHeader =
      names.every((name) => name.length <= 60 && !/\d:\d\d|[{}=]/.test(name)) && !/^\W*\d/.test(names[0] ?? "");
    // A table that merely opens a document, as in Markdown, is left to the outline of that document.
    const goesOn =
      lines.slice(-50).filter((line) => line.text.includes(delimiter)).length > Math.min(lines.length, 50) / 3;
    if (
      isHeader &&
      goesOn &&
      !/^[\s|:-]+$/.test(rows[header + 1] ?? "") &&
      body.length >= 3 &&
      body.filter((row) => row.length === width).length >= body.length * 0.85
    ) {
      return { delimiter, header };
    }
  }
  return undefined;
}

/** Some writers leave a row's empty last cells out, so that only the header has every column. */
function isRagged([names = [], ...body]: string[][]): boolean {
  return (
    names.length >= 4 &&
    body.length >= 3 &&
    names.every((name) => /^\p{L}[\p{L}\d_ -]{0,40}$/u.test(name)) &&
    body.every((row) => row.length <= names.length && row.length >= names.length / 2)
  );
}

function outlineTable(builder: OutlineBuilder, lines: Line[], { delimiter, header }: TableLayout): void {
  const rows = joinRows(builder.text, lines);
  for (const title of rows.slice(0, header)) builder.add(title, { salience: 0.8, bond: 0.5 });
  const [upper = [], lower = []] = rows.slice(header, header + 2).map(({ text }) => cellsOf(text, delimiter));
  // Merged cells leave blanks in a row of group names, and the columns' own names stand under it.
  const last = upper.includes("") && lower.every((cell) => /^\W*\p{L}/u.test(cell)) ? header + 1 : header;
  const span = { start: rows[header]?.start ?? 0, end: rows[last]?.end ?? 0 };
  let names = builder.add(span, { salience: 1 });
  let from = last + 1;
  rows.forEach((row, at) => {
    if (at <= from || !opensTable(row, rows[at + 1], delimiter)) return;
    outlineRows(builder, rows.slice(from, at), names, delimiter);
    names = builder.add(row, { salience: 1 });
    from = at + 1;
  });
  outlineRows(builder, rows.slice(from), names, delimiter);
}

/** A further table starts after a blank line, with names above a row that has more than names. */
function opensTable(row: Line, next: Line | undefined, delimiter: string): boolean {
  if (!row.afterBlank || !next || next.afterBlank) return false;
  const areNames = (cells: string[]) => cells.every((cell) => /^[ "]*\p{L}[\p{L}_ ()%".-]{0,40}$/u.test(cell));
  const [names, values] = [cellsOf(row.text, delimiter), cellsOf(next.text, delimiter)];
  return names.length > 1 && areNames(names) && !areNames(values);
}

/** Adds rows under their header. With no question, the first rows, the last and the odd ones count most. */
export function outlineRows(builder: OutlineBuilder, rows: Line[], header: Unit, delimiter: string | RegExp): void {
  const owners = [header];
  const columns: Column<Unit>[] = [];
  rows.forEach((row, at) => {
    const cells = cellsOf(row.text, delimiter);
    const empty = cells.every((cell) => cell.trim() === "");
    const salience = empty ? 0 : header.salience * sampleSalience(at, rows.length);
    const unit = builder.add(row, { parent: header, inherit: 0.9, bond: 0.15, salience });
    unit.owners = owners;
    if (empty) return;
    cells.forEach((cell, index) => {
      columns[index] ??= new Column();
      columns[index].observe(cell.trim(), unit);
    });
  });
  for (const odd of columns.flatMap((column) => column.oddRows())) odd.salience = header.salience * ODD_SALIENCE;
}
