import type { Command } from "commander";
import { compareText } from "../../model/collections.js";
import { invoke } from "../invoke.js";

export function defineAnswers(program: Command): void {
  program
    .command("answers")
    .description("print an evaluation's answers and their marks, as JSONL that eval --answers reads")
    .argument("<evaluation>", "its id, as eval prints it")
    .action((evaluation: string, _options, command: Command) =>
      invoke(command, async ({ database, signal }) => {
        const { readAnswers } = await import("../../store/evaluations.js");
        for await (const { task, text, ...rest } of readAnswers(database, evaluation)) {
          signal.throwIfAborted();
          const fields = Object.entries({ ...rest, id: task, answer: text });
          // The store keeps no order of fields.
          console.log(JSON.stringify(Object.fromEntries(fields.sort(([a], [b]) => compareText(a, b)))));
        }
      }),
    );
}
