import type { SqlResult, SqlValue } from "@pystreammcp/core";
import { quoted } from "@pystreammcp/core/internal/operations";
import { table } from "../../support/table.ts";

type Rows = Pick<SqlResult, "columns" | "rows">;

const NUMERIC_TYPE = /^(?:U?(?:TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\([\d, ]+\))$/;
/** What a spreadsheet would run. */
const FORMULA = /^(?:[\t\r\n]|\s*[-=+@＝＋－＠])/;

function textOf(value: SqlValue): string {
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/** A null is an empty cell, and an empty text is `""`. A text that starts like a formula gains an apostrophe. */
export function toCsv({ columns, rows }: Rows): string {
  const isNumeric = columns.map(({ type }) => NUMERIC_TYPE.test(type));
  const cell = (value: SqlValue, numeric = false) => {
    if (value === null) return "";
    const text = textOf(value);
    const safe = !numeric && FORMULA.test(text) ? `'${text}` : text;
    // Some spreadsheets split at semicolons or tabs, and a formula could start there.
    return /[",;\t\n\r]|^$/.test(safe) ? quoted(safe) : safe;
  };
  const lines = [
    columns.map(({ name }) => cell(name)),
    ...rows.map((row) => row.map((v, at) => cell(v, isNumeric[at]))),
  ];
  return lines.map((cells) => `${cells.join(",")}\n`).join("");
}

/** For a terminal, on which a control character in a cell could otherwise act. */
export function toAligned({ columns, rows }: Rows): string {
  const visible = (text: string) =>
    text.replace(/\p{Cc}/gu, (control) =>
      control < " " ? JSON.stringify(control).slice(1, -1) : `\\x${control.charCodeAt(0).toString(16)}`,
    );
  const cells = rows.map((row) => row.map((value) => (value === null ? "NULL" : visible(textOf(value)))));
  const isNumeric = columns.map(({ type }) => NUMERIC_TYPE.test(type));
  return `${table(
    columns.map(({ name }) => visible(name)),
    cells,
    isNumeric,
  )}\n`;
}
