import type { Codebase } from "../ingest/codebase.js";
import { groupBy, unique } from "../model/collections.js";
import { defined, UserError } from "../model/errors.js";
import { type Mode, suites } from "../model/evaluation.js";
import { digest, shuffled } from "../model/hash.js";
import type { EvaluationSettings } from "../model/settings/evaluation.js";
import type { Database } from "../store/database.js";
import type { EvaluationRequest, UserFiles } from "./request.js";
import { tasksFromDataset } from "./tasks/dataset-tasks.js";
import { tasksFromFile } from "./tasks/task-file.js";
import { isCodeTask, type Task, type TaskSet } from "./tasks/task.js";

/** One answer to get and mark. */
export interface Attempt {
  readonly task: Task;
  readonly model: string;
  readonly mode: Mode;
  readonly ordinal: number;
  /** Absent: the model is asked. */
  readonly recorded?: string;
}

export interface EvaluationPlan extends Pick<TaskSet, "tasks" | "leftOut"> {
  /** Recorded models first, then the live ones, each in the order given. */
  readonly attempts: readonly Attempt[];
}

export async function planEvaluation(
  database: Database,
  codebase: Codebase,
  request: EvaluationRequest,
  { taskLines, recorded }: UserFiles,
): Promise<EvaluationPlan> {
  const { repository, settings } = request;
  const offered =
    "file" in request.tasks
      ? tasksFromFile(codebase, repository, taskLines)
      : await tasksFromDataset(database, request.tasks);
  const stray = recorded.find(({ value }) => !offered.ids.has(value.id));
  if (stray) throw stray.fault(`No task of "${repository}" has the id ${JSON.stringify(stray.value.id)}.`);

  const tasks = chosenTasks(offered.tasks, settings);
  const attempts = [...recordedAttempts(tasks, recorded, settings), ...liveAttempts(tasks, request)];
  if (attempts.length === 0) throw new UserError("NOT_FOUND", whyNothing(request, offered, tasks));
  return { tasks, leftOut: offered.leftOut, attempts };
}

export function answerId(evaluation: string, { task, model, mode, ordinal }: Attempt): string {
  return digest("answer", evaluation, task.id, model, mode, ordinal);
}

/** A limit takes the same tasks each time, and a larger one adds to them. */
function chosenTasks(tasks: readonly Task[], { suites: wanted, limit }: EvaluationSettings): Task[] {
  const bySuite = groupBy(tasks, ({ suite }) => suite);
  return suites
    .filter((suite) => wanted?.includes(suite) ?? true)
    .flatMap((suite) => shuffled(bySuite.get(suite) ?? [], 0, ({ id }) => id).slice(0, limit));
}

function recordedAttempts(
  tasks: readonly Task[],
  recorded: UserFiles["recorded"],
  { k }: EvaluationSettings,
): Attempt[] {
  const answers = recorded.map(({ value }) => value);
  return [...groupBy(answers, ({ model, mode }) => `${mode} ${model}`).values()].flatMap((own) => {
    const { model, mode } = defined(own[0]);
    const byTask = groupBy(own, ({ id }) => id);
    const attempts = tasks.flatMap((task) =>
      (byTask.get(task.id) ?? []).map(({ answer }, ordinal) => ({ task, model, mode, ordinal, recorded: answer })),
    );
    const forCode = attempts.filter(({ task }) => isCodeTask(task));
    if (forCode.length > 0 && forCode.every(({ ordinal }) => ordinal + 1 < Math.max(...k))) {
      const problem = `No task has ${Math.max(...k)} recorded answers of ${JSON.stringify(model)}. Choose a smaller k.`;
      throw new UserError("INVALID_INPUT", problem, ["k"]);
    }
    return attempts;
  });
}

function liveAttempts(tasks: readonly Task[], { models, settings }: EvaluationRequest): Attempt[] {
  const samples = settings.samples ?? Math.max(...settings.k);
  return models.flatMap(({ name: model }) =>
    unique(settings.modes).flatMap((mode) =>
      tasks.flatMap((task) =>
        Array.from({ length: isCodeTask(task) ? samples : 1 }, (_, ordinal) => ({ task, model, mode, ordinal })),
      ),
    ),
  );
}

function whyNothing(
  { repository, tasks: source }: EvaluationRequest,
  offered: TaskSet,
  chosen: readonly Task[],
): string {
  if (chosen.length > 0) return `No recorded answer is to a task that is scored for "${repository}".`;
  if (offered.tasks.length > 0) return `"${repository}" has no task in the chosen suites.`;
  if ("file" in source) return `${source.file} has no task for "${repository}".`;
  const reasons = unique(offered.leftOut.map(({ reason }) => reason)).join("; ");
  if (reasons) return `No task of "${repository}" can be scored: ${reasons}.`;
  return source.untrained
    ? `The dataset of "${repository}" has no modules to write. Synthesize the kind architecture.`
    : `The dataset of "${repository}" has no test split. Synthesize it with a larger --test-share, or give --tasks.`;
}
