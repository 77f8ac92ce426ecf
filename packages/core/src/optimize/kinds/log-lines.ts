import { withoutColours } from "../text/characters.ts";

export const TIMESTAMP = /\d:\d\d:\d\d|^\W?\d{4}-\d\d-\d\d|^\[\s*\d+\.\d+\]/;
export const LEVEL = /^.{0,60}\b(?:TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR|FATAL|level=\w+)\b/;

// A failure that the line itself announces, rather than a word that may be part of a name.
const ANNOUNCED =
  /\b(?:ERROR|ERR!|FATAL|CRITICAL|SEVERE|FAIL|FAILED|FAILURE|PANIC|Traceback|panicked)(?![\w/])|(?:[eE]rror|Exception|[fF]atal|panic)(?:\[\w+\])?[:\]]|[✗✘✕×❌●]|^not ok|" 5\d\d |(?:level|severity)\W{1,3}(?:error|fatal)/;
const MENTIONED =
  /(?<![\w/.-])(?:errors?|fail(?:s|ed|ure|ures|ing)?|exception|denied|refused|timed out|timeout|cannot|could not|unable to|not found|no such|killed|abort(?:ed)?|crash(?:ed)?|segmentation|out of memory|unexpected|expected|invalid|missing|mismatch|assert\w*|exit(?:ed)?(?: with)? (?:code|status):? [1-9]\d*|non-zero code:? \d+)(?![\w/-])|" 4\d\d /i;
const WARNED = /\bwarn(?:ing)?\b/i;
const ALL_CLEAR = /\b(?:0|no) (?:errors?|fail\w*)|(?:errors?|fail\w*)\W{1,3}(?:0|null|false|none)\b/gi;
const PASSED = /\.\.\. (?:ok|ignored)|\bPASS(?:ED)?\b|[✓✔]/;
// A script that is echoed, or source that is quoted, speaks of failures that may never happen.
const SOURCE = /\b(?:echo|printf) +["'-]|\b(?:if|elif) +[[(!]|\b(?:except|catch) +[(A-Z]\w*.*[:{]\s*$/;
// The two sides of an assertion that did not hold.
const COMPARED = /(?:^|\s\s)(?:[Ee]xpected|[Rr]eceived|[Aa]ctual|left|right|got|want) ?: +\S/;
const VERDICT =
  /\bexit(?:ed)?(?: with)?(?: exit)? (?:code|status):? [1-9]|non-zero code:? \d|\*\*\* .*Error \d|\b(?:build|job) fail(?:ed|ure)\b|##\[error\]/i;
const PLACE = /[\w-](?:\.[a-z]{1,5}|file)(?::\d+|", line \d+|\(\d+,\d+\))/;
const COMMAND = /^(?:#\d+ (?:\[[^\]]*\] )?)?(?:[$+>] |RUN |(?:##\[group\])?Run(?:ning)? )|\b[cC]ommand:? [`'"\w]/;
const STAMP = /^(?:[^\t]{0,80}\t[^\t]{0,80}\t)?\[?(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d+)?Z?\]? ?/;

/** How strongly a line reports a failure, 0 to 1. It ranks lines; it is never shown as a verdict. */
export function failureSignal(line: string): number {
  if (COMPARED.test(line)) return 0.9;
  if (!MENTIONED.test(line) && !ANNOUNCED.test(line)) return WARNED.test(line) ? 0.4 : 0;
  const text = line.replace(ALL_CLEAR, "");
  if (SOURCE.test(text)) return 0.3;
  if (ANNOUNCED.test(text)) return 1;
  return MENTIONED.test(text) && !PASSED.test(text) ? 0.65 : 0;
}

/** Whether the line says that a whole command, or the run, ended badly. */
export function isVerdict(line: string): boolean {
  return VERDICT.test(line) && !SOURCE.test(line);
}

/** Whether the line names a place in a source file, as a stack frame or a compiler's message does. */
export function namesPlace(line: string): boolean {
  return PLACE.test(line);
}

/** Whether the line shows a command as it is run. */
export function showsCommand(line: string): boolean {
  return COMMAND.test(messageOf(line));
}

/** Whether the line is where a CI runner starts a step, which may be far above that step's failure. */
export function opensStep(line: string): boolean {
  return /##\[group\]Run |section_start:|^\[Pipeline\] (?:sh|bat)\b|^Step \d+\/\d+ : /.test(line);
}

/** The line without the time that a runner puts before whatever a program prints. */
export function messageOf(line: string): string {
  return line.replace(STAMP, "");
}

/** Whether the line has a time and nothing else. */
export function isEmptyEntry(line: string): boolean {
  return line.length < 160 && messageOf(withoutLogColours(line)).trim() === "";
}

/** `gh run view --log` and `cat -v` spell a colour code's escape character out. Only in a log is that safe to assume. */
export function withoutLogColours(text: string): string {
  const plain = withoutColours(text);
  return plain.includes("^[") ? plain.replace(/\^\[\[[0-9;]*[mK]/g, "") : plain;
}

const FAILURE_QUESTION =
  /\b(?:fail\w*|errors?|exceptions?|wrong|br(?:oke|eak)\w*|crash\w*|problems?|issues?|unusual|anomal\w+|cause[ds]?|warn\w*|unexpected|abnormal|trouble)\b/i;

/** What a question asks besides what failed. */
export function withoutFailureWords(question: string): string {
  return question.replace(new RegExp(FAILURE_QUESTION, "gi"), " ");
}

export function asksAboutFailure(question: string): boolean {
  return FAILURE_QUESTION.test(question);
}

const SHOWS_A_FILE = /^\s*(?:cat|bat|head|tail|less|sed|git (?:show|diff|log)|grep|rg)\b/;

/** Whether this command prints files, other than logs, and not a report of its own. */
export function showsFiles(command = ""): boolean {
  return SHOWS_A_FILE.test(command) && !/\.(?:log|txt|out)\b/.test(command);
}
