import type { LeftOutTask } from "../../model/evaluation.js";
import { remedyFor } from "../../synthesis/runners/runner.js";
import type { Runner } from "../../synthesis/runners/types.js";
import { type CodeTask, isCodeTask, type Task } from "../tasks/task.js";
import { runMarks, runSolution } from "./code.js";

type SolvedTask = CodeTask & { readonly reference: string };

export function hasReference(task: Task): task is SolvedTask {
  return isCodeTask(task) && task.reference !== undefined;
}

/** A task that its own reference fails would blame every model for the task, or for this machine. */
export async function faultOfReference(runner: Runner, task: SolvedTask): Promise<LeftOutTask | undefined> {
  if ((await runner.unavailable(task.language)) !== undefined) return undefined;
  const outcome = await runSolution(runner, task, task.reference);
  const { compiled, passed = compiled } = runMarks(task, outcome);
  if (passed) return undefined;
  const reason =
    outcome.kind === "unrunnable"
      ? `its reference solution needs what the sandbox lacks (${outcome.dependency ?? outcome.needs}). ${remedyFor(task.language).replace(/\.$/, "")}`
      : `its reference solution does not ${compiled ? "pass" : "compile"} here`;
  return { task: task.id, reason, detail: "output" in outcome ? outcome.output : undefined };
}
