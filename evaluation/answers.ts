import pLimit from "p-limit";
import type { Codebase } from "../ingest/codebase.js";
import { defined } from "../model/errors.js";
import type { Answer, Marking } from "../model/evaluation.js";
import type { EvaluationSettings } from "../model/settings/evaluation.js";
import type { Runner } from "../synthesis/runners/types.js";
import type { Model } from "../synthesis/teacher/model.js";
import { separateThinking } from "../synthesis/teacher/reasoning.js";
import type { Failure, Prompt } from "../synthesis/teacher/types.js";
import { promptFor } from "./context/prompt.js";
import { markCode } from "./marking/code.js";
import { markModules } from "./marking/modules.js";
import { markRelation } from "./marking/relations.js";
import { answerId, type Attempt } from "./plan.js";
import type { Task } from "./tasks/task.js";

export interface Examination {
  /** Its id. */
  readonly evaluation: string;
  readonly codebase: Codebase;
  readonly runner: Runner;
  readonly models: ReadonlyMap<string, Model>;
  readonly settings: EvaluationSettings;
}

/** It has a `detail` if it was cut off or refused, and is then kept, but marked as empty. */
type Reply = Pick<Answer, "text" | "reasoning" | "context" | "detail">;

/** Gives a function that gets one answer and marks it. */
export function examiner(examination: Examination): (attempt: Attempt) => Promise<Answer | Failure> {
  const { evaluation, codebase, runner, models, settings } = examination;
  // Each holds a second resolver of the whole repository.
  const oneAtATime = pLimit(1);
  let latest: { readonly attempt: Attempt; readonly prompt: Prompt } | undefined;

  /** A task's samples follow each other. */
  function promptOf(attempt: Attempt): Prompt {
    const { task, mode } = attempt;
    if (latest?.attempt.task !== task || latest.attempt.mode !== mode) {
      latest = { attempt, prompt: promptFor(codebase, task, mode, settings.contextTokens) };
    }
    return latest.prompt;
  }

  async function replyTo(attempt: Attempt): Promise<Reply | Failure> {
    if (attempt.recorded !== undefined) return replyOf(attempt.recorded, "");
    const prompt = promptOf(attempt);
    const context = prompt.context.map(({ title }) => title);
    const reply = await defined(models.get(attempt.model)).ask(prompt, attempt.ordinal, "starting");
    if (!("kind" in reply)) return { ...replyOf(reply.content, reply.reasoning), context };
    if (reply.cause !== "CUT_OFF" && reply.cause !== "REFUSED") return reply;
    const { content = "", reasoning = "" } = reply.partial ?? {};
    return { ...replyOf(content, reasoning), context, detail: reply.detail };
  }

  async function mark(task: Task, text: string): Promise<Marking> {
    switch (task.suite) {
      case "tested":
      case "untested":
        return markCode(codebase, runner, task, text);
      case "relations":
        return markRelation(task, text);
      case "modules":
        return oneAtATime(() => markModules(codebase, task, text));
    }
  }

  return async (attempt) => {
    const reply = await replyTo(attempt);
    if ("cause" in reply) return reply;
    const { task, model, mode, ordinal } = attempt;
    const place = { id: answerId(evaluation, attempt), model, mode, suite: task.suite, task: task.id, ordinal };
    return { ...place, ...(await mark(task, reply.detail === undefined ? reply.text : "")), ...reply };
  };
}

/** Code that a model only thought about is no part of its answer. */
function replyOf(content: string, thinking: string): Reply {
  const { answer, reasoning } = separateThinking({ content: content.replaceAll("\r\n", "\n"), reasoning: thinking });
  return { text: answer, reasoning: reasoning || undefined };
}
