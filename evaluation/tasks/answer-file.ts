import { parse } from "node:path";
import { z } from "zod";
import { type Mode, modes } from "../../model/evaluation.js";
import { identifier, label, type Line, readJsonLines, text } from "./json-lines.js";

const answerLine = z.object({
  id: identifier,
  answer: text,
  model: label.optional(),
  mode: label
    .transform((mode) => mode.toLowerCase())
    .pipe(z.enum(modes, { error: `must be one of ${modes.join(", ")}` }))
    .default("alone"),
  repository: label.optional(),
});

export type RecordedAnswer = Line<{
  /** The task's. Lines with the same one are that task's samples. */
  readonly id: string;
  readonly answer: string;
  readonly model: string;
  readonly mode: Mode;
}>;

/** The answers that name this repository, or none. A line that names no model takes its file's name. */
export async function readAnswerFile(path: string, name: string): Promise<RecordedAnswer[]> {
  const lines = await readJsonLines(path, answerLine);
  return lines.flatMap(({ value: { repository = name, model = parse(path).name, ...rest }, fault }) =>
    repository === name ? [{ value: { ...rest, model }, fault }] : [],
  );
}
