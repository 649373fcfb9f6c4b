import type { Draft } from "./draft.js";

const LONGEST_DECLARATIONS = 200;

/** Turns `add(a, b) int a; int b; {` into `add(int a, int b) {`, since the grammars read few old-style definitions. */
export function rewriteOldStyleParameters(draft: Draft, at: number): undefined {
  const close = draft.afterArguments(at) - 1;
  if (close <= at + 2 || !/^[A-Za-z_]/.test(draft.text(close + 1))) return;
  const names = draft.argumentsAt(at + 1).map((argument) => (argument.length === 1 ? argument[0]?.text : undefined));
  if (names.includes(undefined)) return;
  const semicolons: number[] = [];
  let declaresOne = false;
  for (let next = close + 1; draft.text(next) !== "{"; next++) {
    const text = draft.text(next);
    if (
      next > close + LONGEST_DECLARATIONS ||
      text === "" ||
      text === "}" ||
      semicolons.length === names.length ||
      (text === ";" && !declaresOne)
    )
      return;
    if (text === ";") semicolons.push(next);
    declaresOne = text !== ";" && (declaresOne || names.includes(text));
  }
  const last = semicolons.at(-1);
  if (last === undefined || draft.text(last + 1) !== "{") return;
  draft.erase(at + 2, close + 1);
  for (const semicolon of semicolons) draft.write(draft.tokens[semicolon]?.start ?? 0, semicolon === last ? ")" : ",");
}
