const LONGEST_QUESTION = 2000;
const CANDIDATE = /(?:--?)?[\p{L}\p{N}_]+(?:[-./:]+[\p{L}\p{N}_]+)*/gu;
const MARKS = /\d|_|\p{Ll}\p{Lu}|^--|\w\w[.:]+\w\w|-.+-/u;

/** The words of a question that name one thing exactly: ticket numbers, versions, hashes, flags, names from code. */
export function identifiersIn(question: string): string[] {
  const words = question.slice(0, LONGEST_QUESTION).match(CANDIDATE) ?? [];
  const named = words.filter((word) => word.length >= 4 && MARKS.test(word));
  return [...new Set(named.map((word) => word.replace(/^-+/, "").toLowerCase()))];
}

/** Whether `text`, in lower case, has this identifier whole: "ERR_41" is not in "ERR_412". */
export function holdsIdentifier(text: string, identifier: string): boolean {
  for (let at = text.indexOf(identifier); at >= 0; at = text.indexOf(identifier, at + 1)) {
    if (!/\w/.test(text.charAt(at - 1) + text.charAt(at + identifier.length))) return true;
  }
  return false;
}
