/** Where a secret lies in a text. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** The span of `value`, which ends `match`. */
export function spanAtEnd(match: RegExpExecArray, value: string): Span {
  const end = match.index + match[0].length;
  return { start: end - value.length, end };
}
