import { UserError } from "../model/errors.js";
import type { EvaluationSettings } from "../model/settings/evaluation.js";
import type { ModelSettings } from "../model/settings/teacher.js";
import { readAnswerFile, type RecordedAnswer } from "./tasks/answer-file.js";
import { readTaskFile, type TaskLine } from "./tasks/task-file.js";

export interface EvaluationRequest {
  /** The repository's name. */
  readonly repository: string;
  readonly tasks: DatasetTasks | { readonly file: string };
  readonly models: readonly NamedModel[];
  /** Files of recorded answers. */
  readonly answers: readonly string[];
  /** Tells apart weights that are served under one name and address, whose stored replies must not be mixed. */
  readonly checkpoint?: string;
  /** The most tokens to buy, over all models and all runs of the evaluation. */
  readonly tokenBudget?: number;
  readonly settings: EvaluationSettings;
}

export interface DatasetTasks {
  /** Its id. */
  readonly dataset: string;
  /** The models were not trained on this repository. */
  readonly untrained: boolean;
}

export interface NamedModel {
  /** As the report shows it. */
  readonly name: string;
  readonly settings: ModelSettings;
}

export interface UserFiles {
  readonly taskLines: readonly TaskLine[];
  readonly recorded: readonly RecordedAnswer[];
}

/** Refuses all that can be told wrong without the repository. */
export async function readUserFiles({
  repository,
  tasks,
  models,
  answers,
  settings,
}: EvaluationRequest): Promise<UserFiles> {
  if (models.length + answers.length === 0) {
    throw new UserError("INVALID_INPUT", "Name a model to score, or a file of recorded answers.", ["models"]);
  }
  const names = models.map(({ name }) => name);
  const repeated = [names, answers].flatMap((list) => list.filter((name, place) => list.indexOf(name) < place));
  if (repeated.length > 0) throw new UserError("INVALID_INPUT", `${JSON.stringify(repeated[0])} is given twice.`);

  const taskLines = "file" in tasks ? await readTaskFile(tasks.file) : [];
  const recorded = (await Promise.all(answers.map((path) => readAnswerFile(path, repository)))).flat();
  const clash = recorded.find(({ value }) => names.includes(value.model) && settings.modes.includes(value.mode));
  if (clash) throw clash.fault(`A live model is also named ${JSON.stringify(clash.value.model)}. Set another "model".`);
  return { taskLines, recorded };
}
