import { fileFormats, reasoningLayouts } from "../../../model/settings/export.js";
import { commandsFor, configFiles, LORA_RANK, type Run, scheduleOf } from "./recipe.js";
import { labelColumns, labelledDocuments, type Trainer } from "./trainer.js";

export const trl: Trainer = {
  title: "TRL",
  formats: fileFormats,
  layouts: reasoningLayouts,
  cpt: labelledDocuments,
  // Given `messages`, TRL also learns the prompt, with the invented names that negatives ask about.
  sft: {
    columns: (message) => ({ ...labelColumns, prompt: [message], completion: [message] }),
    row: ({ messages }, label) => ({ ...label, prompt: messages.slice(0, -1), completion: messages.slice(-1) }),
  },
  dpo: {
    columns: (message) => ({ ...labelColumns, prompt: [message], chosen: [message], rejected: [message] }),
    row: (body, label) => ({ ...label, ...body }),
  },
  files: (stages, student) => configFiles(stages, (run) => configOf(run, student)),
  instructions: (stages) =>
    commandsFor(stages, ({ stage }, config) => `trl ${stage.name === "dpo" ? "dpo" : "sft"} --config ${config}`),
};

function configOf(run: Run, student: string): object {
  const { stage, lora, previous } = run;
  const loader = stage.paths.some((path) => path.endsWith(".parquet")) ? "parquet" : "json";
  const newAdapter = {
    use_peft: true,
    lora_r: LORA_RANK,
    lora_alpha: 2 * LORA_RANK,
    lora_target_modules: "all-linear",
  };
  return {
    model_name_or_path: previous ?? student,
    dtype: lora ? "bfloat16" : "float32",
    ...(lora && newAdapter),
    datasets: [{ path: loader, data_files: stage.paths }],
    // Left out, it would cut every row at 1,024 tokens.
    max_length: null,
    ...scheduleOf(run),
  };
}
