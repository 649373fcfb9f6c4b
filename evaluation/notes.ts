import { groupBy, unique } from "../model/collections.js";
import { defined } from "../model/errors.js";
import type { Marking, Score } from "../model/evaluation.js";
import type { Runner } from "../synthesis/runners/types.js";
import type { Failure } from "../synthesis/teacher/types.js";
import type { Attempt } from "./plan.js";
import type { EvaluationRequest } from "./request.js";
import { isCodeTask, type Task } from "./tasks/task.js";

export interface Unanswered extends Attempt {
  readonly failure: Failure;
}

interface Findings {
  readonly request: EvaluationRequest;
  readonly runner: Runner;
  readonly tasks: readonly Task[];
  readonly marked: readonly (Attempt & { readonly marks: Marking })[];
  readonly scores: readonly Score[];
  readonly unanswered: readonly Unanswered[];
}

/** All that makes a score mean less than it seems to. */
export async function notesOn(findings: Findings): Promise<string[]> {
  const { request, runner, tasks, marked, scores, unanswered } = findings;
  const languages = unique(marked.flatMap(({ task }) => (isCodeTask(task) ? [task.language] : [])));
  const obstacles = unique(await Promise.all(languages.map((language) => runner.unavailable(language))));
  const lacked = marked.flatMap(({ marks }) => marks.lacked ?? []);
  const isTestSplit = "untrained" in request.tasks && !request.tasks.untrained;
  return [
    ...obstacles.map((obstacle) => obstacle && `Code was checked for names only, and not run. ${obstacle}`),
    lacked.length > 0 &&
      `Answers that count as failed because the sandbox lacks what they need (${unique(lacked).sort().join(", ")}): ${lacked.length}.`,
    ...Array.from(groupBy(unanswered, ({ model, failure }) => `${failure.cause} ${model}`).values(), missingReplies),
    ...scores.map((score) => partialScore(score, tasks)),
    isTestSplit &&
      scores.some(({ suite }) => suite === "modules") &&
      "A model trained on this dataset has read the modules that it is asked to write. Use --untrained on another repository to tell skill from memory.",
  ].filter((note) => typeof note === "string");
}

function missingReplies(attempts: readonly Unanswered[]): string {
  const { model, failure } = defined(attempts[0]);
  return `Requests to "${model}" that got no reply, and are not scored until a later run gets one: ${attempts.length}. ${failure.detail}`;
}

function partialScore({ suite, model, mode, tasks, measures }: Score, all: readonly Task[]): string | undefined {
  const total = all.filter((task) => task.suite === suite).length;
  const subject = `"${model}" (${mode})`;
  if (tasks < total) return `${subject} is scored on only ${tasks} of the ${total} ${suite} tasks.`;
  const [name, short] =
    Object.entries(measures).find(([key, measure]) => key.includes("@") && measure.tasks < tasks) ?? [];
  return short && `${subject} has enough answers for ${name} on only ${short.tasks} of the ${total} ${suite} tasks.`;
}
