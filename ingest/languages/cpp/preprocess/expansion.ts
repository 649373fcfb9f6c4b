import type { MacroUse } from "./statement-macros.js";
import { type Directive, gapBefore, lex, pairBrackets, spelled, splitArguments, type Token } from "./tokens.js";

/** The parts of a `#define`. */
export interface Macro {
  readonly name: Token;
  /** Absent unless it takes arguments. */
  readonly parameters?: readonly string[];
  readonly body: readonly Token[];
}

export interface Expansion {
  readonly source: string;
  /** The lines on which a macro was written out. */
  readonly lines: ReadonlySet<number>;
}

const MAX_DEPTH = 6;
/** Macros can multiply text without end. One that would pass this length, in all, stays as it is. */
const MAX_EXPANDED_LENGTH = 200_000;

export function macroOf({ name: directive, tokens }: Directive): Macro | undefined {
  const [name, next] = tokens;
  if (directive !== "define" || !name) return undefined;
  if (next?.text !== "(" || next.start !== name.end) return { name, body: tokens.slice(1) };
  const close = tokens.findIndex(({ text }) => text === ")");
  const parameters = tokens.slice(2, close).filter(({ text }) => text !== ",");
  return {
    name,
    parameters: parameters.map(({ text }) => (text === "..." ? "__VA_ARGS__" : text)),
    body: tokens.slice(close + 1),
  };
}

/** Writes out the declarations that the file makes with macros of its own. Lines keep their numbers. */
export function expandOwnMacros(
  source: string,
  uses: readonly MacroUse[],
  directives: readonly Directive[],
): Expansion {
  const definitions = directives.flatMap((directive) => macroOf(directive) ?? []);
  const macros = new Map<string, Macro>();
  const lines = new Set<number>();
  const budget = { left: MAX_EXPANDED_LENGTH };
  let [expanded, copied, defined] = ["", 0, 0];
  for (const { name, end, role } of uses) {
    for (let next = definitions[defined]; next && next.name.start < name.start; next = definitions[++defined])
      macros.set(next.name.text, next);
    if (role === "namespace" || !macros.has(name.text)) continue;
    const written = source.slice(name.start, end);
    const text = expand(written, macros, budget, 0);
    if (budget.left < 0) break;
    expanded += source.slice(copied, name.start) + text + written.replace(/[^\n]/g, "");
    copied = end;
    lines.add(name.line);
  }
  return { source: expanded + source.slice(copied), lines };
}

function expand(text: string, macros: ReadonlyMap<string, Macro>, budget: { left: number }, depth: number): string {
  const tokens = lex(text).code;
  const partners = pairBrackets(tokens);
  let result = "";
  for (let at = 0, token = tokens[0]; token && budget.left >= 0; token = tokens[++at]) {
    const macro = depth < MAX_DEPTH ? macros.get(token.text) : undefined;
    const close = tokens[at + 1]?.text === "(" ? (partners[at + 1] ?? -1) : -1;
    result += gapBefore(tokens, at);
    if (macro === undefined || (macro.parameters && close < 0)) {
      result += token.text.replaceAll("\n", " ");
      continue;
    }
    const args = macro.parameters ? splitArguments(tokens, partners, at + 1).map(spelled) : [];
    const body = substitute(macro, args);
    budget.left -= body.length + 1;
    result += expand(body, macros, budget, depth + 1);
    if (macro.parameters) at = close;
  }
  return result;
}

function substitute({ parameters = [], body }: Macro, args: readonly string[]): string {
  let result = "";
  for (const [at, { text }] of body.entries()) {
    if (text === "#") continue;
    const position = parameters.indexOf(text);
    const replacement =
      position < 0 ? text : text === "__VA_ARGS__" ? args.slice(position).join(", ") : (args[position] ?? "");
    if (body[at - 1]?.text !== "#") result += gapBefore(body, at) + replacement;
    else result += body[at - 2]?.text === "#" ? replacement : ` ${JSON.stringify(replacement)}`;
  }
  return result;
}
