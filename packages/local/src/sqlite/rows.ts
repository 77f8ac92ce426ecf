export type Row = Readonly<Record<string, unknown>>;

/** The file opened, but does not hold what this release writes. */
export class UnexpectedData extends Error {}

export function isRow(value: unknown): value is Row {
  return typeof value === "object" && value !== null;
}

export function numberIn(row: Row | undefined, column: string): number {
  const value = row?.[column];
  if (typeof value === "number") return value;
  throw new UnexpectedData(`${column} is not a number`);
}

export function stringIn(row: Row | undefined, column: string): string {
  const value = row?.[column];
  if (typeof value === "string") return value;
  throw new UnexpectedData(`${column} is not text`);
}

export function bytesIn(row: Row | undefined, column: string): Buffer {
  const value = row?.[column];
  if (value instanceof ArrayBuffer) return Buffer.from(value);
  throw new UnexpectedData(`${column} is not a blob`);
}

/** Parses a blob of JSON. Text is selected as a blob throughout: libsql panics on TEXT that is not valid UTF-8. */
export function jsonIn(row: Row | undefined, column: string): unknown {
  const json = bytesIn(row, column).toString();
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new UnexpectedData(`${column} is not JSON`, { cause: error });
  }
}

export function listOf<T>(value: unknown, isItem: (item: unknown) => item is T): T[] {
  if (Array.isArray(value) && value.every(isItem)) return value;
  throw new UnexpectedData("a list holds the wrong kind of value");
}

export function isNumber(value: unknown): value is number {
  return typeof value === "number";
}

export function isString(value: unknown): value is string {
  return typeof value === "string";
}

export function rowIn(row: Row, column: string): Row {
  const value = row[column];
  if (isRow(value)) return value;
  throw new UnexpectedData(`${column} is not an object`);
}
