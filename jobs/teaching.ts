import { UserError } from "../model/errors.js";
import { parseSettings } from "../model/settings/parse.js";
import {
  modelSettings,
  namedTeacher,
  type ModelSettings,
  type TeacherSettings,
  teacherSettings,
} from "../model/settings/teacher.js";
import type { Config } from "./config.js";

/** What a caller of the API may say: the names are those of the operator's teachers. */
export interface TeacherChoice {
  readonly model?: string;
  readonly judgeModel?: string;
  readonly tokenBudget?: number;
  readonly language?: string;
}

/** The command line is the operator's own, so it may also describe a model. */
export interface TeacherFlags extends TeacherChoice {
  readonly baseUrl?: string;
  readonly judgeBaseUrl?: string;
  readonly concurrency?: number;
  readonly contextWindow?: number;
  readonly maxOutputTokens?: number;
  readonly inputPrice?: number;
  readonly outputPrice?: number;
}

/** A caller may lower the operator's budget, but not raise it. */
export function chosenTeaching(
  config: Config,
  { model, judgeModel, tokenBudget, language }: TeacherChoice,
): TeacherSettings | undefined {
  if (model == null) return refuseWithoutModel({ judgeModel, tokenBudget, language });
  return parseSettings(teacherSettings, config.teaching, {
    teacher: namedTeacher(config.teachers, model),
    judge: judgeModel && namedTeacher(config.teachers, judgeModel),
    tokenBudget: tokenBudget && Math.min(tokenBudget, config.teaching.tokenBudget ?? Infinity),
    language,
  });
}

/** Without `--model` there is no teacher, whatever the config file and the environment hold. */
export function teachingFromFlags(config: Config, flags: TeacherFlags): TeacherSettings | undefined {
  const { model, judgeModel, judgeBaseUrl, tokenBudget, language } = flags;
  const { baseUrl, concurrency, contextWindow, maxOutputTokens, inputPrice, outputPrice } = flags;
  const described = { baseUrl, concurrency, contextWindow, maxOutputTokens, inputPrice, outputPrice };
  if (model === undefined) return refuseWithoutModel({ ...described, judgeModel, judgeBaseUrl, tokenBudget, language });
  if (judgeBaseUrl !== undefined && judgeModel === undefined) {
    throw new UserError("INVALID_INPUT", "--judge-base-url needs --judge-model.");
  }
  const named = new Map(Object.entries(config.teachers));
  // Whoever set the variable may not want code at OpenAI, and whoever did not may not want it anywhere else.
  if (process.env.OPENAI_BASE_URL && baseUrl === undefined && !named.has(model)) {
    throw new UserError("INVALID_INPUT", "OPENAI_BASE_URL is set, but code goes only where you say. Pass --base-url.");
  }
  const teacher = parseSettings(modelSettings, named.get(model) ?? { model }, described);
  const besideTeacher = ({ baseUrl, apiKeyEnv, concurrency, contextWindow, maxOutputTokens }: ModelSettings): object =>
    judgeBaseUrl ? {} : { baseUrl, apiKeyEnv, concurrency, contextWindow, maxOutputTokens };
  const judge =
    judgeModel &&
    parseSettings(modelSettings, named.get(judgeModel) ?? { ...besideTeacher(teacher), model: judgeModel }, {
      baseUrl: judgeBaseUrl,
    });
  return parseSettings(teacherSettings, config.teaching, { teacher, judge, tokenBudget, language });
}

function refuseWithoutModel(choices: object): undefined {
  const [name] = Object.entries(choices).find(([, value]) => value != null) ?? [];
  if (name) throw new UserError("INVALID_INPUT", `${name} has no effect without a teacher. Name a model too.`, [name]);
  return undefined;
}
