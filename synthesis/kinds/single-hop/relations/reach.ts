import type { GraphSymbol } from "../../../../model/graph.js";
import { type Survey, withNested, withReachable, word } from "../survey.js";
import type { Link } from "./relation.js";

/** Operators, constructors and special methods run without being named. */
export function isAlwaysNamed({ to: { symbol } }: Link): boolean {
  return (
    symbol !== undefined && /^(?!__.*__$)[\p{L}_$][\p{L}\d_$]*$/u.test(symbol.name) && symbol.kind !== "constructor"
  );
}

/**
 * Whether the code of `from` could touch `to` in any way. Its text settles most of this, whatever the resolver made
 * of it: an override, a re-export, a nested function and an unresolved call all have to spell the name.
 */
export function mayReach(survey: Survey, link: Link): boolean {
  const { from, to } = link;
  if (!isAlwaysNamed(link) || survey.wordsIn(from.key).has(to.shortName)) return true;
  const { codebase, targets } = survey;
  const inside = withNested(survey, from.key);
  const reached = inside.flatMap((key) => [...targets(key, "CALLS"), ...targets(key, "USES")]);
  const reachedSymbols = reached.flatMap((key) => codebase.symbol(key) ?? []);
  const constructors = reached.flatMap((key) => codebase.children(key).filter(({ kind }) => kind === "constructor"));
  const leadsThere = ({ key, name }: GraphSymbol): boolean =>
    name === to.shortName || targets(key, "CALLS").includes(to.key);
  if ([...reachedSymbols, ...constructors].some(leadsThere)) return true;
  if (to.symbol?.label === "Class" && mayReachClass(survey, link, reachedSymbols)) return true;

  const unresolved = inside.flatMap((key) => (codebase.symbol(key) ?? from.file).unresolvedCalls);
  return mayBeAlias(survey, link, [...unresolved, ...reachedSymbols.filter(isVariable).map(({ name }) => name)]);
}

/** A class is also built as `cls()`, through a subclass, as a field, and by an implicit conversion. */
function mayReachClass(survey: Survey, { from, to }: Link, reached: readonly GraphSymbol[]): boolean {
  const paths = [from.symbol, survey.codebase.symbol(from.symbol?.parentKey ?? "")].flatMap(
    (symbol) => symbol?.locations ?? [],
  );
  if (paths.some(({ path }) => survey.wordsIn(path).has(to.shortName))) return true;
  if (reached.some(({ signatures }) => signatures.some((signature) => signature.includes(to.shortName)))) return true;
  return [...reached, ...(from.symbol ? [from.symbol] : [])]
    .flatMap(({ key, parentKey }) => [key, parentKey])
    .some((key) => withReachable(survey, key, "INHERITS").includes(to.key));
}

/** `import b as c` and `c = b` put both names on one line. */
function mayBeAlias({ codebase, wordsIn }: Survey, { from, to }: Link, names: readonly string[]): boolean {
  if (names.length === 0 || !wordsIn(from.file.path).has(to.shortName)) return false;
  const lines = codebase.text(from.file.path).split("\n");
  return lines.some((line) => line.includes(to.shortName) && line.match(word)?.some((found) => names.includes(found)));
}

function isVariable({ label }: GraphSymbol): boolean {
  return label === "Variable";
}
