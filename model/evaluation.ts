/** What a model sees beside a task: nothing, code found by its words, or the APIs that the graph leads to. */
export const modes = ["alone", "retrieval", "graph"] as const;
export type Mode = (typeof modes)[number];

/** Tasks that are marked alike, and so are scored together. */
export const suites = ["tested", "untested", "relations", "modules"] as const;
export type Suite = (typeof suites)[number];

/** What can be said of an answer, in the order of a report. */
export const markMeanings = {
  compiled: "Its code compiles.",
  passed: "Its code passes the task's tests.",
  sound: "It gives every file, with no cycle, mismatch or invented name.",
  cycle: "Its imports close a cycle that the real code does not have.",
  mismatch: "It departs from a signature that it was given, or a call in it does not fit its callee.",
  invented: "It uses a name, a keyword or a form of call that the library does not have.",
  avoided: "Its code makes no use of the library.",
  recalled: "It affirms a true relation.",
  denied: "It denies a false relation.",
  named: "It names the other end of a relation.",
  unanswered: "It was cut off or refused, or lacks the code, or the yes or no, that was asked for.",
} as const;
export type Mark = keyof typeof markMeanings;

/** A mark that does not apply to the task, or could not be tried here, is absent. */
export type Marks = Partial<Record<Mark, boolean>>;

export interface Marking extends Marks {
  /** What the checker, the compiler or the tests said. */
  readonly detail?: string;
  /** What its code needed that the sandbox lacks. */
  readonly lacked?: string;
}

/** One answer to one task. Its fields are the properties of an `Answer` node. */
export interface Answer extends Marking {
  readonly id: string;
  readonly model: string;
  readonly mode: Mode;
  readonly suite: Suite;
  /** The task's id: that of its exported row, or the one in the task file. */
  readonly task: string;
  /** Its place among the model's answers to the task, from 0. */
  readonly ordinal: number;
  readonly text: string;
  readonly reasoning?: string;
  /** The titles of the passages that were chosen for its prompt. */
  readonly context?: readonly string[];
}

/** A mean over tasks, and its 95% confidence interval. */
export interface Interval {
  readonly value: number;
  readonly low: number;
  readonly high: number;
  readonly tasks: number;
}

export interface Measure extends Interval {
  /** The difference from the suite's first score, on the tasks that both have. */
  readonly change?: Interval;
}

/** How one model did in one mode on one suite. */
export interface Score {
  readonly suite: Suite;
  readonly model: string;
  readonly mode: Mode;
  readonly tasks: number;
  readonly answers: number;
  /** By name: `pass@1`, `compilation@5`, or a mark, for the share of answers that have it. */
  readonly measures: Readonly<Record<string, Measure>>;
}

export interface LeftOutTask {
  readonly task: string;
  readonly reason: string;
  readonly detail?: string;
}

export interface EvaluationReport {
  readonly scores: readonly Score[];
  readonly leftOut: readonly LeftOutTask[];
  /** What a reader must know to trust the scores. */
  readonly notes: readonly string[];
}
