import type { Codebase } from "../../ingest/codebase.js";
import type { RunnerSettings } from "../../model/settings/runners.js";
import type { RunRequest, RunResult } from "../sandbox/sandbox.js";
import type { SourceCopy } from "./source-copy.js";
import type { Outcome, Trial } from "./types.js";

/** Runs the tests of some languages. */
export interface Framework {
  readonly languages: readonly string[];
  /** The settings to look at when something is missing. */
  readonly remedy: string;
  /** Throws a UserError if its tools are not there. */
  open(site: Site): Promise<Session>;
}

export interface Session {
  /** Trials with the same key may run together. */
  batchKey(trial: Trial): string;
  /** Gives no outcome for a trial whose fate another may have decided. That one is tried again in a smaller batch. */
  run(trials: readonly Trial[]): Promise<readonly (Outcome | undefined)[]>;
}

export interface Site {
  readonly codebase: Codebase;
  readonly settings: RunnerSettings;
  readonly copy: SourceCopy;
  /** A host folder for what is built once. It goes when the runner closes. */
  readonly buildFolder: string;
  /** For each trial. */
  readonly timeoutSeconds: number;
  /** Runs in the sandbox, with the copy of the source in view. */
  readonly run: (request: RunRequest) => Promise<RunResult>;
}

export function partsOf({ given = "", solution, tests = "" }: Trial): string[] {
  return [given, solution, tests].filter((part) => part !== "");
}
