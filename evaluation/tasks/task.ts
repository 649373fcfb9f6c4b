import type { LeftOutTask } from "../../model/evaluation.js";

export type Task = CodeTask | RelationTask | ModulesTask;

interface Question {
  readonly id: string;
  /** Wordings of one question share this, and count as one task in a score. */
  readonly group: string;
  readonly prompt: string;
}

export interface CodeTask extends Question {
  readonly suite: "tested" | "untested";
  readonly language: string;
  /** Code that is put before the solution, as `tests` is put after it. */
  readonly given?: string;
  readonly tests?: string;
  /** Code that solves it. */
  readonly reference?: string;
  /** A file of the repository, next to which the code runs. */
  readonly beside?: string;
  /** A name that the solution defines, which tells its block from the others in an answer. */
  readonly entry?: string;
}

export interface RelationTask extends Question {
  readonly suite: "relations";
  /** Whether the relation holds, or the name that completes it. */
  readonly expected: boolean | string;
}

export interface ModulesTask extends Question {
  readonly suite: "modules";
  /** The files to write. The repository holds their reference. */
  readonly paths: readonly string[];
}

export interface TaskSet {
  readonly tasks: readonly Task[];
  readonly leftOut: readonly LeftOutTask[];
  /** The ids that a recorded answer may have, scored here or not. */
  readonly ids: ReadonlySet<string>;
}

export function isCodeTask(task: Task): task is CodeTask {
  return task.suite === "tested" || task.suite === "untested";
}
