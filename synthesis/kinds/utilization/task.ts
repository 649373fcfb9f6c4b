import type { Split } from "../../../ingest/splitting/types.js";
import type { Trial } from "../../runners/types.js";
import type { RepositoryTest } from "./tests.js";

/** A function to write, whose reference solution has passed its assertions. */
export interface Task extends Split {
  readonly test: RepositoryTest;
  readonly origin: "syntax" | "teacher";
  /** Whether an answer that returns the expected values, and does nothing else, was seen to pass. */
  readonly constantPasses: boolean;
}

export const checks = { empty: "empty-solution", dependence: "uses-library" } as const;

export function trialOf(
  { file }: RepositoryTest,
  { given, tests }: Pick<Split, "given" | "tests">,
  solution: string,
): Trial {
  return { language: file.language, beside: file.path, given, solution, tests };
}
