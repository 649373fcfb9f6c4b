import { eraseAnnotation, eraseAttribute } from "./annotations.js";
import { chooseBranches } from "./branches.js";
import { calledNames, Draft } from "./draft.js";
import { bridgeGrammarGap } from "./grammar-gaps.js";
import { classKeys, looksLikeMacro } from "./keywords.js";
import { type MacroUse, rewriteMacroDeclaration, rewriteMacroInBody, type Statements } from "./statement-macros.js";
import { type Comment, type Directive, lex, type Token } from "./tokens.js";

export interface Preprocessed {
  /** The text to parse: every name that is left has the offset and line that it has in the source. */
  readonly text: string;
  /** The code as written, less the branches that are not parsed. */
  readonly tokens: readonly Token[];
  readonly directives: readonly Directive[];
  readonly comments: readonly Comment[];
  readonly macroUses: readonly MacroUse[];
  /** By the offset of a declaration in `text`, the erased token at which it really starts. */
  readonly prefixes: ReadonlyMap<number, Token>;
  /** Names that are called in code which the parser is not shown, in source order. */
  readonly unreadCalls: readonly Token[];
}

/**
 * Does for one file, and with no build, what the grammar needs of a preprocessor:
 * takes out comments, directives, attributes and the macros that would derail a parse.
 */
export function preprocess(source: string): Preprocessed {
  const lexed = lex(source);
  const { code, directives, setAside, removed } = chooseBranches(lexed);
  const draft = new Draft(source, code);
  for (const spans of [lexed.comments, lexed.directives, removed]) for (const span of spans) draft.blank(span);

  const statements: Statements = { draft, source, uses: [], namespaceOpeners: [] };
  rewriteCode(statements);
  return {
    text: draft.toString(),
    tokens: code,
    directives,
    comments: lexed.comments,
    macroUses: statements.uses.sort((a, b) => a.name.start - b.name.start),
    prefixes: draft.prefixes,
    unreadCalls: [...draft.unreadCalls, ...calledNames(setAside)].sort((a, b) => a.start - b.start),
  };
}

function rewriteCode(statements: Statements): void {
  const { draft } = statements;
  const classNames = new Set<string>();
  const blocks: Block[] = [];
  for (let at = 0; at < draft.tokens.length;) {
    const text = draft.text(at);
    const next =
      eraseAttribute(draft, at) ??
      (looksLikeMacro(text) && !classNames.has(text) && startsStatement(draft)
        ? rewriteStatementMacro(statements, at, blocks.at(-1) ?? "declarations")
        : undefined) ??
      eraseAnnotation(draft, at, classNames) ??
      bridgeGrammarGap(draft, at);
    if (next !== undefined) {
      at = next;
      continue;
    }
    if (text === "{") blocks.push(blockOpenedBy(draft, blocks.at(-1)));
    else if (text === "}") blocks.pop();
    else if (classKeys.has(draft.behind(1))) classNames.add(text);
    draft.kept.push(at++);
  }
}

/** What a pair of braces holds. `values` are an initialiser's or an enum's. */
type Block = "declarations" | "statements" | "values";

function rewriteStatementMacro(statements: Statements, at: number, block: Block): number | undefined {
  if (block === "values") return undefined;
  return block === "statements" ? rewriteMacroInBody(statements.draft, at) : rewriteMacroDeclaration(statements, at);
}

function startsStatement(draft: Draft): boolean {
  const previous = draft.behind(1);
  return previous === ":" ? /^(?:public|protected|private)$/.test(draft.behind(2)) : /^[;{}]?$/.test(previous);
}

/** Judges the brace that comes next by the tokens since the last statement. */
function blockOpenedBy(draft: Draft, outer: Block | undefined): Block {
  if (/^(?:[=,(]|return)$/.test(draft.behind(1))) return "values";
  for (let distance = 1; ; distance++) {
    const text = draft.behind(distance);
    if (text === "enum" || draft.behind(distance + 1) === "enum") return "values";
    if (classKeys.has(text) || text === "namespace" || text === "extern") return "declarations";
    if (/^(?:[)\]]|else|do|try)$/.test(text)) return "statements";
    if (/^[;{}]?$/.test(text)) return distance === 1 && outer !== "values" ? "statements" : "values";
  }
}
