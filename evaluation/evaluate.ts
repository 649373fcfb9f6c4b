import { codeHashes } from "../ingest/code-hashes.js";
import { type Codebase, loadCodebase } from "../ingest/codebase.js";
import { unique } from "../model/collections.js";
import { defined, UserError } from "../model/errors.js";
import type { Answer, EvaluationReport, LeftOutTask, Marking } from "../model/evaluation.js";
import { digest } from "../model/hash.js";
import type { Supervision } from "../model/job.js";
import type { Database } from "../store/database.js";
import { openEvaluation, readAnswers, writeAnswers, writeReport } from "../store/evaluations.js";
import { makeAndStore } from "../synthesis/pipeline/stream.js";
import { withRunner } from "../synthesis/runners/runner.js";
import type { Toolchain } from "../synthesis/runners/types.js";
import { type Examination, examiner } from "./answers.js";
import { type ModelUsage, openCandidates, usageOf, weightsOf } from "./candidates.js";
import { faultOfReference, hasReference } from "./marking/references.js";
import { notesOn, type Unanswered } from "./notes.js";
import { type Attempt, answerId, planEvaluation } from "./plan.js";
import { type EvaluationRequest, readUserFiles } from "./request.js";
import { scoresOf } from "./scores.js";
import { isCodeTask } from "./tasks/task.js";

export interface EvaluationResult extends EvaluationReport {
  /** The id by which its answers are found. */
  readonly evaluation: string;
  readonly repository: string;
  /** What this run asked of each live model. */
  readonly usage: readonly ModelUsage[];
}

interface Run extends Examination, Supervision {
  readonly database: Database;
  /** The marks so far, by answer id. */
  readonly markings: Map<string, Marking>;
}

/** Answers wait for the runner as well as for the model, and the runner builds what it is given together. */
const ANSWERS_IN_FLIGHT = 256;

/** Scores models on held-out tasks. The same request again does only what is missing. */
export async function evaluate(
  database: Database,
  request: EvaluationRequest,
  toolchain: Toolchain,
  supervision: Supervision,
): Promise<EvaluationResult> {
  const { repository, settings } = request;
  const { signal } = supervision;
  supervision.report({ stage: "loading", done: 0 });
  const [files, codebase] = await Promise.all([readUserFiles(request), loadCodebase(database, repository)]);
  const plan = await planEvaluation(database, codebase, request, files);
  const evaluation = identify(codebase, request, plan.attempts, toolchain);
  await openEvaluation(database, { id: evaluation, repository });
  const markings = new Map<string, Marking>();
  for await (const answer of readAnswers(database, evaluation)) markings.set(answer.id, markingOf(answer));
  const settled = plan.attempts.filter((attempt) => isSettled({ evaluation, markings }, attempt));
  const models = await openCandidates(database, request, evaluation, signal);

  const report = await withRunner({ codebase, toolchain, signal }, async (runner) => {
    const run = { ...supervision, database, evaluation, codebase, runner, models, settings, markings };
    const faulty = await faultyTasks(run, plan.attempts);
    const faultyIds = new Set(faulty.map(({ task }) => task));
    const attempts = plan.attempts.filter(({ task }) => !faultyIds.has(task.id));
    if (attempts.length === 0) throw nothingRuns(defined(faulty[0]));
    const unanswered = await answerMissing(run, attempts);
    const marked = attempts.flatMap((attempt) => {
      const marks = markings.get(answerId(evaluation, attempt));
      return marks ? [{ ...attempt, marks }] : [];
    });
    const tasks = plan.tasks.filter(({ id }) => !faultyIds.has(id));
    const scores = scoresOf(marked, settings.k);
    const notes = await notesOn({ request, runner, tasks, marked, scores, unanswered });
    return { scores, leftOut: [...faulty, ...plan.leftOut], notes };
  });
  signal.throwIfAborted();
  await writeReport(database, evaluation, report);
  return { evaluation, repository, ...report, usage: usageOf(models, settled) };
}

/** A hash of all that decides the answers and their marks. */
function identify(
  { repository }: Codebase,
  request: EvaluationRequest,
  attempts: readonly Attempt[],
  toolchain: Toolchain,
): string {
  const { temperature, contextTokens } = request.settings;
  const models = request.models.map((model) => {
    const { temperature, extraBody, contextWindow, maxOutputTokens } = model.settings;
    return [weightsOf(request, model), temperature, extraBody, contextWindow, maxOutputTokens];
  });
  const tasks = unique(attempts.map(({ task }) => task)).map((task) => digest(JSON.stringify(task)));
  const answers = attempts.map((attempt) => digest(answerId("", attempt), attempt.recorded ?? ""));
  const rest = JSON.stringify([models, tasks, answers, temperature, contextTokens, toolchain]);
  return digest("evaluation", repository.name, repository.revision, codeHashes.evaluation, rest);
}

/** Tried before any token is spent. A task with an answer that was run has been tried by an earlier run. */
async function faultyTasks(run: Run, attempts: readonly Attempt[]): Promise<LeftOutTask[]> {
  const tried = new Set(attempts.filter((attempt) => isSettled(run, attempt)).map(({ task }) => task));
  const tasks = unique(attempts.map(({ task }) => task))
    .filter(hasReference)
    .filter((task) => !tried.has(task));
  let done = 0;
  const faults = tasks.map(async (task) => {
    run.report({ stage: "trying references", done, total: tasks.length });
    const fault = await faultOfReference(run.runner, task);
    run.report({ stage: "trying references", done: ++done, total: tasks.length });
    return fault ?? [];
  });
  return (await Promise.all(faults)).flat();
}

function nothingRuns({ task, reason, detail = "" }: LeftOutTask): UserError {
  const said = detail.split("\n").find((line) => /error|fail/i.test(line));
  return new UserError(
    "UNAVAILABLE",
    `No task can be scored. For ${JSON.stringify(task)}, ${reason}. ${said ?? ""}`.trim(),
  );
}

/** Gives the attempts that got no reply through no fault of the model. They are not stored, so a later run retries. */
async function answerMissing(run: Run, attempts: readonly Attempt[]): Promise<Unanswered[]> {
  const { database, evaluation, markings, models, report, signal } = run;
  const missing = attempts.filter((attempt) => !isSettled(run, attempt));
  const examine = examiner(run);
  const unanswered: Unanswered[] = [];
  let done = attempts.length - missing.length;
  report({ stage: "scoring", done, total: attempts.length });
  await makeAndStore<Attempt, Answer>({
    items: missing,
    inFlight: Math.max(ANSWERS_IN_FLIGHT, ...Array.from(models.values(), ({ settings }) => 2 * settings.concurrency)),
    async make(attempt) {
      const answer = await examine(attempt);
      report({ stage: "scoring", done: ++done, total: attempts.length });
      if ("cause" in answer) unanswered.push({ ...attempt, failure: answer });
      else markings.set(answer.id, markingOf(answer));
      return "cause" in answer ? [] : [answer];
    },
    store: (batch) => writeAnswers(database, evaluation, batch),
    signal,
  });
  return unanswered;
}

/** Code that could not be run is marked again, since the user may have installed what it lacked. */
function isSettled({ evaluation, markings }: Pick<Run, "evaluation" | "markings">, attempt: Attempt): boolean {
  const marking = markings.get(answerId(evaluation, attempt));
  if (marking === undefined) return false;
  return !isCodeTask(attempt.task) || (marking.compiled !== undefined && marking.lacked === undefined);
}

/** Without the long texts, which stay in the store. */
function markingOf({ text: _text, reasoning: _reasoning, detail: _detail, ...marking }: Answer): Marking {
  return marking;
}
