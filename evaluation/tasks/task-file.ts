import { z } from "zod";
import { languageNamed } from "../../ingest/languages/index.js";
import { messageOf } from "../../model/errors.js";
import type { GraphIndex } from "../../model/graph-index.js";
import { filledText, identifier, label, type Line, readJsonLines, text } from "./json-lines.js";
import type { CodeTask, TaskSet } from "./task.js";

const taskLine = z.object({
  id: identifier,
  prompt: filledText,
  language: label,
  given: text.optional(),
  tests: filledText.optional(),
  reference: filledText.optional(),
  beside: label.optional(),
  entry: label.optional(),
  repository: label.optional(),
});
export type TaskLine = Line<z.output<typeof taskLine>>;

export async function readTaskFile(path: string): Promise<TaskLine[]> {
  const seen = new Set<string>();
  return (await readJsonLines(path, taskLine)).map(({ value, fault }) => {
    if (seen.has(value.id)) throw fault(`An earlier task has the id ${JSON.stringify(value.id)}.`);
    seen.add(value.id);
    try {
      return { value: { ...value, language: languageNamed(value.language).name }, fault };
    } catch (error) {
      throw fault(messageOf(error));
    }
  });
}

/** The tasks that name this repository, or none. */
export function tasksFromFile(graph: GraphIndex, name: string, lines: readonly TaskLine[]): TaskSet {
  const tasks = lines.flatMap(({ value: { repository = name, ...task }, fault }): CodeTask[] => {
    if (repository !== name) return [];
    if (task.beside !== undefined && graph.file(task.beside) === undefined) {
      throw fault(`"beside" names ${JSON.stringify(task.beside)}, which is no file of "${name}".`);
    }
    return [{ ...task, group: task.id, suite: task.tests === undefined ? "untested" : "tested" }];
  });
  return { tasks, leftOut: [], ids: new Set(lines.map(({ value }) => value.id)) };
}
