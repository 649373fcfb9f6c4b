import type { EvaluationRequest } from "../evaluation/request.js";
import { evaluationSubject } from "../jobs/evaluation-subject.js";
import { evaluationSettings } from "../model/settings/evaluation.js";
import { parseSettings } from "../model/settings/parse.js";
import { namedTeacher } from "../model/settings/teacher.js";
import type { Context } from "./context.js";

export interface EvaluationInput {
  readonly name: string;
  readonly models?: readonly string[] | null;
  readonly answers?: readonly string[] | null;
  readonly tasks?: string | null;
  readonly untrained?: boolean | null;
  readonly checkpoint?: string | null;
}

/** A caller chooses among the operator's models, and has the operator's budget. */
export async function evaluationRequest(
  { config, database, permissions }: Context,
  { name, models, answers, tasks, untrained, checkpoint, ...settings }: EvaluationInput,
): Promise<EvaluationRequest> {
  const taskFile = tasks == null ? undefined : await permissions.file(tasks, "tasks");
  return {
    models: (models ?? []).map((model) => ({ name: model, settings: namedTeacher(config.teachers, model) })),
    answers: await Promise.all((answers ?? []).map((path) => permissions.file(path, "answers"))),
    checkpoint: checkpoint ?? undefined,
    tokenBudget: config.teaching.tokenBudget,
    settings: parseSettings(evaluationSettings, config.evaluation, settings),
    ...(await evaluationSubject(database, { name, taskFile, untrained: untrained ?? false })),
  };
}
