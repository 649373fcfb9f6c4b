import { hasTrait } from "../facts.js";
import type { CallExpression, Trait } from "../facts.js";
import { parametersOf } from "./unit.js";
import type { Declaration } from "./unit.js";
import type { Value } from "./values.js";

export interface ArgumentMatch {
  /** The parameters that a caller fills. */
  readonly parameters: readonly Declaration[];
  /** Those of them that an argument without a keyword can fill. */
  readonly positional: readonly Declaration[];
  /** For each argument, the parameter that takes it, if one does. */
  readonly takers: readonly (Declaration | undefined)[];
  /** Required parameters that no argument fills. */
  readonly unfilled: readonly Declaration[];
  /** Parameters that both a position and a keyword fill. */
  readonly repeated: readonly Declaration[];
}

/** The parameters that a caller fills. `self` is one of them only when a method is reached through its class. */
export function openParameters(overload: Declaration, receiver: Value | undefined): Declaration[] {
  const parameters = parametersOf(overload);
  const { definition } = overload;
  const isUnbound = receiver?.kind === "type" && !hasTrait(definition, "static");
  return isUnbound ? parameters : parameters.filter((parameter) => !is(parameter, "receiver"));
}

export function matchArguments(overload: Declaration, call: CallExpression, receiver?: Value): ArgumentMatch {
  const { args = [], keywords = [], spread } = call;
  const parameters = openParameters(overload, receiver);
  const positional = parameters.filter((parameter) => !is(parameter, "keywordOnly") && !is(parameter, "keywords"));
  const variadic = positional.find((parameter) => is(parameter, "variadic"));
  const byName = (name: string): Declaration | undefined =>
    parameters.find((parameter) => parameter.definition.name === name && takesKeyword(parameter)) ??
    parameters.find((parameter) => is(parameter, "keywords"));

  const takers = args.map((_, position) => {
    const keyword = keywords[position - (args.length - keywords.length)];
    return keyword === undefined ? (positional[position] ?? variadic) : byName(keyword);
  });
  const unfilled = spread ? [] : parameters.filter((parameter) => isRequired(parameter) && !takers.includes(parameter));
  const repeated = parameters.filter((one) => takesKeyword(one) && takers.indexOf(one) !== takers.lastIndexOf(one));
  return { parameters, positional, takers, unfilled, repeated };
}

export function fits({ takers, unfilled, repeated }: ArgumentMatch): boolean {
  return unfilled.length === 0 && repeated.length === 0 && !takers.includes(undefined);
}

export function takesKeyword(parameter: Declaration): boolean {
  return !is(parameter, "positionalOnly") && !is(parameter, "variadic") && !is(parameter, "keywords");
}

export function isRequired(parameter: Declaration): boolean {
  return !is(parameter, "optional") && !is(parameter, "variadic") && !is(parameter, "keywords");
}

function is(parameter: Declaration, trait: Trait): boolean {
  return hasTrait(parameter.definition, trait);
}
