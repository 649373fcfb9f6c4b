import { unique } from "../../model/collections.js";
import { hasTrait } from "../facts.js";
import { fits, isRequired, matchArguments, takesKeyword } from "../resolve/arguments.js";
import type { ArgumentMatch } from "../resolve/arguments.js";
import { callableOf, resolveCallee } from "../resolve/calls.js";
import { writtenName } from "../resolve/references.js";
import type { CallSite, Resolver } from "../resolve/rules.js";
import type { Declaration } from "../resolve/unit.js";
import { optionsOf } from "../resolve/values.js";
import { withSuggestions } from "./problem.js";
import type { Problem } from "./problem.js";

/** What is wrong with a call's keywords or its number of arguments, if no function that it may reach accepts them. */
export function argumentProblems(resolver: Resolver, site: CallSite, line: number): Problem[] {
  const { unit, call } = site;
  // A binding to another language has a signature of its own.
  const hasSureSignature = ({ unit: home, definition }: Declaration): boolean =>
    home.origin === "repository" &&
    resolver.rulesOf(home) === resolver.rulesOf(unit) &&
    !hasTrait(definition, "wrapped");
  const matches: ArgumentMatch[] = [];
  for (const option of optionsOf(resolveCallee(resolver, site).value)) {
    const callable = callableOf(resolver, unit, option, site);
    if (callable === undefined || !callable.overloads.every(hasSureSignature)) return [];
    matches.push(...callable.overloads.map((overload) => matchArguments(overload, call, callable.receiver)));
  }
  if (matches.length === 0 || matches.some(fits)) return [];

  const callee = writtenName(unit, call.callee) || "The callee";
  const { args = [], keywords = [] } = call;
  const positionalCount = args.length - keywords.length;
  const strange = keywords.filter((_, at) => matches.every(({ takers }) => takers[positionalCount + at] === undefined));
  if (strange.length > 0) {
    const known = matches.flatMap(({ parameters }) => parameters.filter(takesKeyword).map(nameOf));
    return strange.map((name) => {
      return withSuggestions({ kind: "keyword", name, line, message: `${callee} has no parameter "${name}".` }, known);
    });
  }
  return [
    {
      kind: "arguments",
      name: callee,
      line,
      message: `${callee} ${complaint(matches, positionalCount)}.`,
      suggestions: [],
    },
  ];
}

function complaint(matches: readonly ArgumentMatch[], given: number): string {
  const [{ repeated, unfilled } = { repeated: [], unfilled: [] }, ...others] = matches;
  const listed = (parameters: readonly Declaration[]): string => parameters.map((one) => `"${nameOf(one)}"`).join(", ");
  if (others.length === 0 && repeated.length > 0) return `is given ${listed(repeated)} twice`;
  if (others.length === 0 && unfilled.length > 0 && unfilled.every(nameOf))
    return `needs a value for ${listed(unfilled)}`;
  const counts = unique(matches.map(acceptedCount).sort()).join(" or ");
  return `takes ${counts} ${counts === "1" ? "argument" : "arguments"}, but is given ${given}`;
}

function acceptedCount({ positional }: ArgumentMatch): string {
  const least = positional.filter(isRequired).length;
  if (positional.some(({ definition }) => hasTrait(definition, "variadic"))) return `${least} or more`;
  return least === positional.length ? `${least}` : `${least} to ${positional.length}`;
}

function nameOf({ definition }: Declaration): string {
  return definition.name;
}
