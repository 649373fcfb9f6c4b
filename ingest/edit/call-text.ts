/** Offsets into a file's text. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

export interface CallText {
  readonly name: Range;
  readonly arguments: readonly Range[];
  /** Just after the closing parenthesis. */
  readonly end: number;
}

const token = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`|\/\/|\/\*|[#()[\]{},]/g;
const LONGEST_CALL = 600;

export function rangeOfLine(text: string, line: number): Range {
  let start = 0;
  for (let number = 1; number < line; number++) start = text.indexOf("\n", start) + 1;
  const end = text.indexOf("\n", start);
  return { start, end: end === -1 ? text.length : end };
}

/**
 * Finds the one `name(…)` on a line, by its brackets alone. It gives up on a call that holds a comment. Brackets can
 * mislead, so a caller compares the count of arguments with the parser's, and parses what it makes of them again.
 */
export function findCall(text: string, line: number, name: string): CallText | undefined {
  const { start, end } = rangeOfLine(text, line);
  const [match, other] = [...text.slice(start, end).matchAll(/[\p{L}\p{N}_$]+(?=\()/gu)].filter(
    ([word]) => word === name,
  );
  if (match === undefined || other !== undefined) return undefined;
  const open = start + match.index + name.length;
  const ranges: Range[] = [];
  let from = open + 1;
  let depth = 0;
  for (const { 0: sign, index } of text.slice(open, open + LONGEST_CALL).matchAll(token)) {
    if (["#", "//", "/*"].includes(sign)) return undefined;
    depth += Number("([{".includes(sign)) - Number(")]}".includes(sign));
    if (depth > 1 || (depth === 1 && sign !== ",")) continue;
    const argument = text.slice(from, open + index);
    const margin = argument.length - argument.trimStart().length;
    if (argument.trim() !== "") ranges.push({ start: from + margin, end: from + argument.trimEnd().length });
    from = open + index + 1;
    if (depth === 0) return { name: { start: open - name.length, end: open }, arguments: ranges, end: from };
  }
  return undefined;
}
