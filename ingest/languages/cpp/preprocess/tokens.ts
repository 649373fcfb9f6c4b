import type { Comment as DocComment } from "../../../syntax/docs.js";

export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Token extends Span {
  readonly text: string;
  readonly line: number;
}

/** A preprocessor line: `#define MAX(a, b) ...` has the name `define`, and the tokens after it. */
export interface Directive extends Span {
  readonly name: string;
  readonly tokens: readonly Token[];
  readonly line: number;
  readonly endLine: number;
  /** How many tokens of code come before it. */
  readonly position: number;
}

export type Comment = Token & DocComment;

export interface Lexed {
  readonly code: readonly Token[];
  readonly directives: readonly Directive[];
  readonly comments: readonly Comment[];
}

const lexeme = new RegExp(
  [
    /(?:u8|[uUL])?R"([^\s()\\]{0,16})\([^]*?(?:\)\1"|$)/,
    /[A-Za-z_$\u00aa-\ufefe][\w$\u00aa-\ufefe]*/,
    /\/\/[^\n]*(?:(?<=\\)\n[^\n]*)*/,
    /\/\*[^]*?(?:\*\/|$)/,
    /"[^"\\\n]*(?:\\[^][^"\\\n]*)*"?/,
    /'(?:[^'\\\n]|\\.){1,16}'/,
    /\d[\w.]*(?:'\w[\w.]*)*/,
    /::|->|\.\.\.|\\\n|\n|\S/,
  ]
    .map((part) => part.source)
    .join("|"),
  "g",
);

/** Splits a file into code, preprocessor lines and comments. Operators come one character at a time. */
export function lex(source: string): Lexed {
  const code: Token[] = [];
  const directives: Directive[] = [];
  const comments: Comment[] = [];
  let directive: Token[] | undefined;
  let line = 1;
  let lineHasCode = false;

  const closeDirective = (end: number): void => {
    const [hash, name, ...tokens] = directive ?? [];
    directive = undefined;
    if (!hash) return;
    const { start } = hash;
    directives.push({
      name: name?.text ?? "",
      tokens,
      start,
      end,
      line: hash.line,
      endLine: line,
      position: code.length,
    });
  };

  lexeme.lastIndex = 0;
  for (let match = lexeme.exec(source); match; match = lexeme.exec(source)) {
    const text = match[0];
    if (text === "\n") {
      if (directive) closeDirective(match.index);
      lineHasCode = false;
      line++;
      continue;
    }
    const token = { text, start: match.index, end: lexeme.lastIndex, line };
    if (text.length > 1) for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) line++;
    if (text[0] === "/" && text.length > 1) {
      comments.push({ ...token, endLine: line, trailing: lineHasCode });
    } else if (text !== "\\\n") {
      if (text === "#" && !lineHasCode) directive = [];
      (directive ?? code).push(token);
      lineHasCode = true;
    }
  }
  closeDirective(source.length);
  return { code, directives, comments };
}

export function isWord(text: string): boolean {
  return /^[A-Za-z_$\u00aa-\ufefe][^"]*$/.test(text);
}

/** For each round, square or curly bracket, the index of its partner, or -1. */
export function pairBrackets(tokens: readonly Token[]): Int32Array {
  const partners = new Int32Array(tokens.length).fill(-1);
  const open: Record<string, number[]> = { "(": [], "[": [], "{": [] };
  const closes: Record<string, number[] | undefined> = { ")": open["("], "]": open["["], "}": open["{"] };
  tokens.forEach(({ text }, index) => {
    if (text.length > 1) return;
    open[text]?.push(index);
    const partner = closes[text]?.pop();
    if (partner === undefined) return;
    partners[index] = partner;
    partners[partner] = index;
  });
  return partners;
}

/** The tokens of each argument in the brackets that open at `open`. */
export function splitArguments(tokens: readonly Token[], partners: Int32Array, open: number): Token[][] {
  const close = partners[open] ?? -1;
  const args: Token[][] = [];
  for (let from = open + 1, at = from; at <= close; at++) {
    if (at < close && tokens[at]?.text !== ",") at = Math.max(at, partners[at] ?? at);
    else if (close > open + 1) args.push(tokens.slice(from, (from = at + 1) - 1));
  }
  return args;
}

export function spelled(tokens: readonly Token[]): string {
  return tokens.map(({ text }, at) => gapBefore(tokens, at) + text).join("");
}

export function gapBefore(tokens: readonly Token[], at: number): string {
  return at > 0 && tokens[at - 1]?.end !== tokens[at]?.start ? " " : "";
}
