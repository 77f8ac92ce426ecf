/** Aligns rows in columns, with numbers to the right. */
export function table(header: string[], rows: (string | number)[][], numeric?: boolean[]): string {
  const cells = [header, ...rows].map((row) => row.map((cell) => cell.toLocaleString("en-US")));
  const widths = header.map((_, column) => cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  const isNumeric = numeric ?? header.map((_, column) => rows.some((row) => typeof row[column] === "number"));
  const pad = (cell: string, column: number) => cell[isNumeric[column] ? "padStart" : "padEnd"](widths[column] ?? 0);
  return cells.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}
