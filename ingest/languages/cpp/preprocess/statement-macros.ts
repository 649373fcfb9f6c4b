import { startsDeclaration } from "./annotations.js";
import type { Draft } from "./draft.js";
import { looksLikeMacro } from "./keywords.js";
import { isWord, spelled, type Token } from "./tokens.js";

/** A macro that stands for a declaration, or for the head of one. */
export interface MacroUse {
  readonly name: Token;
  readonly end: number;
  readonly arguments: readonly string[];
  /** `head`: `TEST(Suite, Name) {`. `namespace`: `FMT_BEGIN_NAMESPACE`. `declarations`: `Q_OBJECT`. */
  readonly role: "head" | "namespace" | "declarations";
}

export interface Statements {
  readonly draft: Draft;
  readonly uses: MacroUse[];
  /** Macros that may open a namespace, waiting for the macro that closes it. */
  readonly namespaceOpeners: MacroUse[];
}

/** Rewrites a macro that begins a statement of a function's body, and returns the index to go on from. */
export function rewriteMacroInBody(draft: Draft, at: number): number | undefined {
  const next = draft.afterArguments(at);
  // SECTION("empty") {    for_each_item(item, list) {    LIB_TRY {
  const isMacro = looksLikeMacro(draft.text(at));
  if (draft.text(next) === "{" && (next > at + 1 || isMacro)) return draft.setAside(at, next);
  if (!isMacro) return undefined;
  const following = draft.tokens[next];
  const endsStatement = draft.text(next) === "}" ? draft.behind(1) !== "{" : isWord(draft.text(next));
  if (!following || !endsStatement || !endsLine(draft, next)) return undefined;
  // CHECK(ready()) with no semicolon
  if (next === at + 1 || !draft.write(following.start - 1, ";")) return draft.setAside(at, next);
  draft.afterSemicolons.add(next);
  return undefined;
}

/** Rewrites a macro that begins a declaration of a namespace or class, and returns the index to go on from. */
export function rewriteMacroDeclaration(statements: Statements, at: number): number | undefined {
  const { draft, uses } = statements;
  const name = draft.tokens[at];
  if (!name) return undefined;
  const next = draft.afterArguments(at);
  const use = (role: MacroUse["role"]): MacroUse => ({
    name,
    role,
    end: draft.tokens[next - 1]?.end ?? name.end,
    arguments: draft.argumentsAt(at + 1).map(spelled),
  });
  const hasArguments = next > at + 1;

  if (/NAMESPACE|(?:^|_)NS(?:_|$)/.test(name.text) && /BEGIN|END|OPEN|CLOSE|START/.test(name.text)) {
    draft.erase(at, next);
    pairNamespaceMacros(statements, use("namespace"));
    return next;
  }
  if (hasArguments && draft.text(next) === "{") {
    const isSuite = name.text.endsWith("TEST_SUITE");
    uses.push(use(isSuite ? "namespace" : "head"));
    for (const token of draft.tokens.slice(isSuite ? at : at + 2, isSuite ? next : next - 1)) draft.blank(token);
    if (isSuite) draft.write(name.start, "namespace");
    else draft.kept.push(at, at + 1, next - 1);
    return next;
  }
  // CJSON_PUBLIC(cJSON *) cJSON_Parse(const char *text);
  const namesFunction = draft.isName(next) && !looksLikeMacro(draft.text(next)) && !startsDeclaration(draft, next);
  if (hasArguments && namesFunction && isType(draft, at + 2, next - 1) && !endsLine(draft, next)) {
    draft.erase(next - 1, next);
    draft.erasePrefix(at, at + 2);
    draft.kept.push(next - 2);
    return next;
  }
  const isReturnType = !hasArguments && (namesFunction || /^[*&:<]/.test(draft.text(next)));
  if (draft.text(next) !== ";" && (isReturnType || !endsLine(draft, next))) return undefined;
  uses.push(use("declarations"));
  return draft.erase(at, next);
}

/** Turns `LIB_BEGIN_NAMESPACE ... LIB_END_NAMESPACE` into a block, which the macro's definition names later. */
function pairNamespaceMacros({ draft, uses, namespaceOpeners }: Statements, use: MacroUse): void {
  if (!/END|CLOSE/.test(use.name.text)) {
    if (use.name.text.length >= "namespace{".length) namespaceOpeners.push(use);
    return;
  }
  const opener = namespaceOpeners.pop();
  if (!opener) return;
  draft.write(opener.name.start, "namespace{");
  draft.write(use.name.start, "}");
  uses.push(opener);
}

function isType(draft: Draft, from: number, to: number): boolean {
  return from < to && draft.tokens.slice(from, to).every(({ text }) => isWord(text) || /^(?:[*&<>]|::)$/.test(text));
}

function endsLine(draft: Draft, next: number): boolean {
  return draft.tokens[next - 1]?.line !== draft.tokens[next]?.line;
}
