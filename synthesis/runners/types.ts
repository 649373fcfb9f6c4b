import type { RunnerSettings } from "../../model/settings/runners.js";
import type { SandboxSettings } from "../../model/settings/sandbox.js";

/** Runs code against one repository, in the sandbox. Trials that are asked for together share a build and a run. */
export interface Runner {
  /** Why no code in this language can run here, and how to enable it. */
  unavailable(language: string): Promise<string | undefined>;
  run(trial: Trial): Promise<Outcome>;
  /** Stops what is running, and removes the copy of the source and all that was built. */
  close(): Promise<void>;
}

/** From the operator's config. It is never stored, and no API caller has a say in it. */
export interface Toolchain {
  readonly sandbox: SandboxSettings;
  readonly runners: RunnerSettings;
  /** repotutor's own data, which no run may see. */
  readonly home: string;
}

export interface Trial {
  /** A language's name. */
  readonly language: string;
  /** Helpers that precede the solution. */
  readonly given?: string;
  readonly solution: string;
  /**
   * Follows the solution in the same file, and may repeat its imports. It holds the framework's tests, or else runs
   * as a program: top-level statements, or a `main`. Absent: the solution is run alone, as far as it runs anything.
   */
  readonly tests?: string;
  /** A file of the repository. The code lies next to it, and has its fixtures, relative imports and compiler flags. */
  readonly beside?: string;
  readonly compileOnly?: boolean;
  /** Every name that the solution and tests define, if known. Such trials may be compiled as one unit. */
  readonly defines?: readonly string[];
}

export type Outcome = Success | Failure | Unrunnable;

export interface Success {
  /** `compiled`: it was only to be compiled, or holds nothing to run. */
  readonly kind: "compiled" | "passed";
}

/** The code's own fault. */
export interface Failure {
  readonly kind: "failed";
  readonly fault: "compile" | "run" | "limit";
  /** What the compiler or the test said, without secrets or paths of this machine. */
  readonly output: string;
}

/** It needs something that the sandbox does not have, so nothing is known against it. */
export interface Unrunnable {
  readonly kind: "unrunnable";
  readonly needs: Need;
  /** The missing module, header or library. */
  readonly dependency?: string;
  readonly compiled: boolean;
  readonly output: string;
}

/** `environment`: the tests skipped themselves, or the language has no runner here. */
export type Need = "dependency" | "database" | "gpu" | "network" | "environment";

export function didCompile(outcome: Outcome): boolean {
  if (outcome.kind === "unrunnable") return outcome.compiled;
  return outcome.kind !== "failed" || outcome.fault !== "compile";
}
