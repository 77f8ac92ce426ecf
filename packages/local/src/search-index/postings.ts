import { FREQUENCY_COLUMNS } from "./passage-terms.ts";

/** Where a term occurs, packed into one number, since a common term has as many postings as there are passages. */
export type Posting = number;

/** A passage's row is its file's id times this, plus its position. The largest file has about 100,000 passages. */
export const PASSAGES_PER_FILE = 2 ** 20;
export const COLUMNS = ["about", "headings", ...FREQUENCY_COLUMNS.map(({ name }) => name)];
/** A `Posting`, from a row of the table `postings`. */
export const POSTING_SQL = `doc * ${COLUMNS.length} + CASE col ${COLUMNS.map((name, at) => `WHEN '${name}' THEN ${at}`).join(" ")} END`;

export const fileIdOf = (posting: Posting) => Math.floor(posting / COLUMNS.length / PASSAGES_PER_FILE);
/** The passage's position in its file. */
export const positionOf = (posting: Posting) => Math.floor(posting / COLUMNS.length) % PASSAGES_PER_FILE;
export const isInTitle = (posting: Posting) => posting % COLUMNS.length === 0;
/** About how often the passage's own text holds the term, or 0 if it is a heading or the title that does. */
export const frequencyOf = (posting: Posting) => FREQUENCY_COLUMNS[(posting % COLUMNS.length) - 2]?.typical ?? 0;
