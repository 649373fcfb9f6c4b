import { fileFormats, reasoningLayouts } from "../../../model/settings/export.js";
import { TRAINING } from "../stage.js";
import { commandsFor, configFiles, LORA_RANK, modelFolder, type Run, scheduleOf } from "./recipe.js";
import { labelColumns, labelledDocuments, type Trainer } from "./trainer.js";

/** TRL loads only whole models, so each LoRA stage starts from the one before, merged. */
const mergeScript = `"""Merges the LoRA adapter in FOLDER into its model, as FOLDER-merged."""

import sys
from pathlib import Path

from peft import AutoPeftModelForCausalLM
from transformers import AutoTokenizer

adapter = Path(sys.argv[1])
AutoPeftModelForCausalLM.from_pretrained(adapter).merge_and_unload().save_pretrained(f"{adapter}-merged")
AutoTokenizer.from_pretrained(adapter).save_pretrained(f"{adapter}-merged")
`;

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
  files: (stages, student) => ({ ...configFiles(stages, (run) => configOf(run, student)), "merge.py": mergeScript }),
  instructions: (stages) => commandsFor(stages, commandOf),
};

function commandOf(run: Run, config: string): string {
  const train = `trl ${run.stage.name === "dpo" ? "dpo" : "sft"} --config ${config}`;
  return run.lora ? `${train} && python ${TRAINING}/merge.py ${modelFolder(run)}` : train;
}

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
    model_name_or_path: previous === undefined ? student : `${previous}${lora ? "-merged" : ""}`,
    dtype: lora ? "bfloat16" : "float32",
    ...(lora && newAdapter),
    datasets: [{ path: loader, data_files: stage.paths }],
    // Left out, it would cut every row at 1,024 tokens.
    max_length: null,
    ...scheduleOf(run),
  };
}
