import { type Draft, isName } from "./draft.js";
import { builtinTypes, classKeys, looksLikeMacro } from "./keywords.js";
import { isWord, type Token } from "./tokens.js";

/** In `va_arg(list, char*)` or `APPLY(+, a, b)`, puts a number in place of each argument that is no expression. */
export function eraseTypeArguments(draft: Draft, at: number): undefined {
  const previous = draft.behind(1);
  const mayBeDeclared = isName(previous) || builtinTypes.has(previous) || /^[<>*&]$/.test(previous);
  if (draft.text(at + 1) !== "(" || mayBeDeclared || draft.text(at) === "offsetof") return;
  for (const argument of draft.argumentsAt(at + 1).filter(isNoExpression)) {
    for (const token of argument) draft.blank(token);
    draft.write(argument[0]?.start ?? 0, "0");
  }
}

// template <class T, ENABLE_IF(is_integral<T>::value)>
export function rewriteTemplateArgument(draft: Draft, at: number): number | undefined {
  const next = draft.afterArguments(at);
  if (next === at + 1 || draft.text(next) !== ">" || !/^[,<]$/.test(draft.behind(1)) || !looksLikeMacro(draft.text(at)))
    return undefined;
  draft.erase(at, next);
  draft.write(draft.tokens[at]?.start ?? 0, "int");
  draft.kept.push(at);
  return next;
}

function isNoExpression(argument: readonly Token[]): boolean {
  const [first = "", last = ""] = [argument[0]?.text, argument.at(-1)?.text];
  if (argument.length <= 2 && /^[-+*/%&|^<>=!]+$/.test(first + last)) return true;
  const isType = last === "*" || builtinTypes.has(last) || classKeys.has(first);
  return isType && argument.every(({ text }) => text === "*" || text === "::" || isWord(text)) && first !== "new";
}
