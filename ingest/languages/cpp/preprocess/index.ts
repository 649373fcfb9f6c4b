import { eraseAnnotation, eraseAttribute } from "./annotations.js";
import { Blocks } from "./blocks.js";
import { chooseBranches } from "./branches.js";
import { calledNames, Draft } from "./draft.js";
import { expandOwnMacros } from "./expansion.js";
import { bridgeGrammarGap } from "./grammar-gaps.js";
import { classKeys, looksLikeMacro } from "./keywords.js";
import { eraseTypeArguments, rewriteTemplateArgument } from "./macro-arguments.js";
import { rewriteOldStyleParameters } from "./old-style.js";
import { type MacroUse, rewriteMacroDeclaration, rewriteMacroInBody, type Statements } from "./statement-macros.js";
import { type Comment, type Directive, lex, type Span, type Token } from "./tokens.js";

export interface Preprocessed {
  readonly source: string;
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
  readonly unusualBranches: readonly Span[];
  readonly expandedLines?: ReadonlySet<number>;
}

/**
 * Does for one file, and with no build, what the grammar needs of a preprocessor:
 * takes out comments, directives, attributes and the macros that would derail a parse.
 */
export function preprocess(source: string): Preprocessed {
  const lexed = lex(source);
  const { code, directives, setAside, removed, unusual } = chooseBranches(lexed);
  const draft = new Draft(source, code);
  for (const spans of [lexed.comments, lexed.directives, removed]) for (const span of spans) draft.blank(span);

  const statements: Statements = { draft, uses: [], namespaceOpeners: [] };
  rewriteCode(statements);
  return {
    source,
    text: draft.toString(),
    tokens: code,
    directives,
    comments: lexed.comments,
    macroUses: statements.uses.sort((a, b) => a.name.start - b.name.start),
    unusualBranches: unusual,
    prefixes: draft.prefixes,
    unreadCalls: [...draft.unreadCalls, ...calledNames(setAside)].sort((a, b) => a.start - b.start),
  };
}

/** Also writes out what the file declares with its own macros, which keeps lines but moves offsets. */
export function preprocessExpanded(source: string): Preprocessed {
  const plain = preprocess(source);
  if (plain.macroUses.length === 0) return plain;
  const expansion = expandOwnMacros(source, plain.macroUses, plain.directives);
  return expansion.lines.size === 0 ? plain : { ...preprocess(expansion.source), expandedLines: expansion.lines };
}

function rewriteCode(statements: Statements): void {
  const { draft } = statements;
  const classNames = new Set<string>();
  const blocks = new Blocks(draft);
  const rewriteName = (at: number): number | undefined => {
    const name = draft.text(at);
    const inBody = blocks.current === "statements";
    let next: number | undefined;
    if (blocks.isAtStatement(at)) {
      if (inBody) next = rewriteMacroInBody(draft, at);
      else if (looksLikeMacro(name) && !classNames.has(name)) next = rewriteMacroDeclaration(statements, at);
    }
    next ??= eraseAnnotation(draft, at, classNames);
    if (next !== undefined) return next;
    return inBody
      ? eraseTypeArguments(draft, at)
      : (rewriteTemplateArgument(draft, at) ?? rewriteOldStyleParameters(draft, at));
  };

  for (let at = 0; at < draft.tokens.length;) {
    const next = draft.isErased(at)
      ? at + 1
      : (eraseAttribute(draft, at) ?? (draft.isName(at) ? rewriteName(at) : undefined) ?? bridgeGrammarGap(draft, at));
    if (next !== undefined) {
      at = next;
      continue;
    }
    blocks.pass(at);
    if (classKeys.has(draft.behind(1))) classNames.add(draft.text(at));
    draft.kept.push(at++);
  }
}
