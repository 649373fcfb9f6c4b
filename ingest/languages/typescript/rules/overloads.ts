import { OPAQUE } from "../../../facts.js";
import type { ExpressionId } from "../../../facts.js";
import { matchArguments } from "../../../resolve/arguments.js";
import type { CallSite, Resolver } from "../../../resolve/rules.js";
import type { Declaration, Unit } from "../../../resolve/unit.js";
import { instanceOf, optionsOf } from "../../../resolve/values.js";
import { isPrimitive } from "./operations.js";

/** Drops the overloads that a literal argument plainly rules out. Any of the rest may be the compiler's choice. */
export function chooseOverloads(
  resolver: Resolver,
  overloads: readonly Declaration[],
  site: CallSite,
): readonly Declaration[] {
  if (overloads.length === 1) return overloads;
  const possible = overloads.filter((overload) =>
    matchArguments(overload, site.call).takers.every(
      (taker, position) => !taker || mayTake(resolver, taker, site, position),
    ),
  );
  return possible.length > 0 ? possible : overloads;
}

function mayTake(resolver: Resolver, { unit, definition }: Declaration, site: CallSite, position: number): boolean {
  const argument = site.call.args?.[position] ?? OPAQUE;
  const [given, wanted] = [literalText(site.unit, argument), literalText(unit, definition.type ?? OPAQUE)];
  if (given !== undefined && wanted !== undefined) return given === wanted;

  const written = site.unit.expression(argument);
  const isLambda =
    written?.kind === "definition" && site.unit.declaration(written.definition).definition.category === "function";
  const isPrimitiveArgument =
    given !== undefined || (written?.kind === "instance" && isPrimitive(resolver.evaluate(site.unit, argument)));
  if (!isLambda && !isPrimitiveArgument && written?.kind !== "builtin") return true;
  const accepted = optionsOf(instanceOf(resolver.evaluate(unit, definition.type)));
  return !accepted.every((option) => (isLambda ? isPrimitive(option) : option.kind === "function"));
}

function literalText(unit: Unit, id: ExpressionId): string | undefined {
  const expression = unit.expression(id);
  return expression?.kind === "operation" && expression.operator === "literal" ? expression.text : undefined;
}
