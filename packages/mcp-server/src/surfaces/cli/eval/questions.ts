import { extname } from "node:path";
import { isRecord, messageOf, PyStreamMCPError } from "@pystreammcp/core/internal";
import { parse as parseCsv } from "csv-parse/sync";
import { parse as parseYaml } from "yaml";

export interface Question {
  question: string;
  /** Each fact, as the spellings that count. Empty when the documents are known to hold no answer. */
  facts: string[][];
}

type Row = [place: string, fields: unknown];

const QUESTION_KEY = /^(?:question|query|q)s?$/;
const FACTS_KEY = /^(?:expected|(?:expected_?)?(?:fact|answer)s?)(?:_?\d+)?$/;
const NO_ANSWER = "(none)";
const DELIMITERS = [",", ";", "\t"];

/** Reads a spreadsheet's export, JSON, JSON Lines or YAML. A fault is named before any question is paid for. */
export function parseQuestions(saved: string, file: string): Question[] {
  const text = saved.replace(/^\uFEFF/, "");
  try {
    const questions = rowsOf(text, extname(file).toLowerCase()).map(toQuestion);
    if (questions.length === 0) throw new Error("It has no questions.");
    return questions;
  } catch (cause) {
    throw new PyStreamMCPError("unreadable_file", `Cannot use "${file}": ${messageOf(cause)}`, { cause });
  }
}

function rowsOf(text: string, extension: string): Row[] {
  if (/^\.(?:jsonl|ndjson)$/.test(extension) || /^\s*\{.*\}\s*\n\s*\{/.test(text)) {
    return text.split(/\r?\n/).flatMap((line, at): Row[] => {
      try {
        return line.trim() === "" ? [] : [[`Line ${at + 1}`, parseData(line)]];
      } catch (cause) {
        throw new Error(`Line ${at + 1} is not JSON.`, { cause });
      }
    });
  }
  if (!/^\.(?:json|ya?ml)$/.test(extension) && !/^\s*(?:[[{]|-[ -])/.test(text)) return tableRows(text);
  const data = parseData(text);
  const list = isRecord(data) ? (data.questions ?? [data]) : (data ?? []);
  if (!Array.isArray(list)) throw new Error("It must be a list of questions.");
  return list.map((fields, at) => [`Entry ${at + 1}`, fields]);
}

/** JSON is YAML too. Every value stays text, so that 1.50 is not looked for as 1.5. */
function parseData(text: string): unknown {
  return parseYaml(text, { schema: "failsafe", logLevel: "error" });
}

function tableRows(saved: string): Row[] {
  // Excel may name its delimiter in a first line.
  const text = saved.replace(/^"?sep=."?(?=\r|\n)/i, "");
  const heading = text.trimStart().split(/\r|\n/, 1)[0] ?? "";
  const count = (delimiter: string) => heading.split(delimiter).length;
  const [delimiter] = DELIMITERS.toSorted((a, b) => count(b) - count(a));
  const lenient = { relax_column_count: true, relax_quotes: true, ltrim: delimiter !== "\t" };
  const records: string[][] = parseCsv(text, { delimiter, record_delimiter: ["\r\n", "\n", "\r"], ...lenient });
  const filled = records.map((cells, at) => ({ cells, at })).filter(({ cells }) => cells.some((cell) => cell.trim()));
  const [{ cells: names = [] } = {}, ...rows] = filled;
  if (![QUESTION_KEY, FACTS_KEY].every((key) => names.some((name) => key.test(keyOf(name))))) {
    throw new Error('Its first row must name the columns "question" and "expected".');
  }
  return rows.map(({ cells, at }) => {
    if (cells.slice(names.length).some((cell) => cell.trim())) {
      throw new Error(`Row ${at + 1} has more cells than there are columns. Quote a cell that holds "${delimiter}".`);
    }
    // Columns may share a name.
    const numbered = names.map((name, column) => (FACTS_KEY.test(keyOf(name)) ? `fact${column}` : name));
    return [`Row ${at + 1}`, Object.fromEntries(numbered.map((name, column) => [name, cells[column] ?? ""]))];
  });
}

function keyOf(name: string): string {
  return name
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, "_");
}

function toQuestion([place, fields]: Row): Question {
  const entries = Object.entries(isRecord(fields) ? fields : {});
  const under = (key: RegExp) => entries.flatMap(([name, value]) => (key.test(keyOf(name)) ? [value] : []));
  const [question] = under(QUESTION_KEY);
  if (typeof question !== "string" || question.trim() === "") throw new Error(`${place} has no question.`);
  const listed = under(FACTS_KEY).flatMap((value) => (typeof value === "string" ? value.split(/[;\r\n]/) : value));
  if (!listed.every((fact) => typeof fact === "string")) throw new Error(`${place} has a fact that is not text.`);
  const facts = listed
    .map((fact) => fact.split("|").flatMap((spelling) => spelling.trim() || []))
    .filter((spellings) => spellings.length > 0);
  if (facts.length === 0)
    throw new Error(`${place} expects nothing. Give its facts, or ${NO_ANSWER} if there is no answer.`);
  return { question: question.trim(), facts: facts.filter(([first]) => first?.toLowerCase() !== NO_ANSWER) };
}
