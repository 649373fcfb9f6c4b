import { nearestNames } from "../../model/suggest.js";
import type { MissingValue } from "../resolve/values.js";

export const problemKinds = ["module", "header", "name", "member", "keyword", "arguments"] as const;
export type ProblemKind = (typeof problemKinds)[number];

/** A use of something that the library does not have. */
export interface Problem {
  readonly kind: ProblemKind;
  /** What is missing or, for `arguments`, what is called. */
  readonly name: string;
  readonly line: number;
  readonly message: string;
  /** The nearest real names, best first. */
  readonly suggestions: readonly string[];
}

export function missingProblem({ what, name, owner, candidates }: MissingValue, line: number): Problem {
  const fact = owner ? `${owner} has no ${what} "${name}".` : `There is no ${what} "${name}".`;
  return withSuggestions({ kind: what, name, line, message: fact }, candidates());
}

export function withSuggestions(problem: Omit<Problem, "suggestions">, candidates: Iterable<string>): Problem {
  const suggestions = nearestNames(problem.name, candidates);
  const wayOut = suggestions[0] === undefined ? "" : ` Did you mean "${suggestions[0]}"?`;
  return { ...problem, message: problem.message + wayOut, suggestions };
}
