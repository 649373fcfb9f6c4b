import { stringify } from "yaml";
import { type Stage, type StageName, TRAINING } from "../stage.js";

/** One config: a stage, trained in full or with LoRA. */
export interface Run {
  readonly stage: Stage;
  readonly lora: boolean;
  /** Where the stage before it saved its model. */
  readonly previous?: string;
}

export const LORA_RANK = 64;

/** `cpt` and `sft` are those of the UCD-Training paper. It has no `dpo` stage, and gives no batch size. */
const schedules: Record<StageName, { rate: number; loraRate: number; epochs: number; rowsPerStep: number }> = {
  cpt: { rate: 5e-5, loraRate: 2e-4, epochs: 1, rowsPerStep: 1 },
  sft: { rate: 5e-5, loraRate: 2e-4, epochs: 3, rowsPerStep: 16 },
  dpo: { rate: 5e-7, loraRate: 5e-6, epochs: 1, rowsPerStep: 8 },
};

/** The settings that every trainer built on Transformers names alike. */
export function scheduleOf(run: Run): object {
  const { rate, loraRate, epochs, rowsPerStep } = schedules[run.stage.name];
  return {
    output_dir: modelFolder(run),
    learning_rate: run.lora ? loraRate : rate,
    lr_scheduler_type: "cosine",
    // Below 1, it is a share of all steps.
    warmup_steps: 0.1,
    num_train_epochs: epochs,
    per_device_train_batch_size: 1,
    gradient_accumulation_steps: rowsPerStep,
    bf16: true,
    logging_steps: 10,
    save_strategy: "epoch",
    save_total_limit: 1,
    report_to: "none",
  };
}

/** A YAML file for each stage, in full and with LoRA. */
export function configFiles(stages: readonly Stage[], configOf: (run: Run) => object): Record<string, string> {
  const files = [false, true].flatMap((lora) =>
    runsOf(stages, lora).map((run): [string, string] => {
      const { rows, tokens, longestTokens } = run.stage;
      const heading = `# Run from the export's folder. ${rows} rows, ${tokens} tokens, ${longestTokens} in the longest.`;
      return [`${nameOf(run)}.yaml`, `${heading}\n${stringify(configOf(run), { version: "1.1" })}`];
    }),
  );
  return Object.fromEntries(files);
}

/** The commands that train every stage, in full and with LoRA. */
export function commandsFor(stages: readonly Stage[], commandOf: (run: Run, config: string) => string): string {
  const block = (lora: boolean): string => {
    const commands = runsOf(stages, lora).map((run) => commandOf(run, `${TRAINING}/${nameOf(run)}.yaml`));
    return ["```sh", ...commands, "```"].join("\n");
  };
  return `From this folder:\n\n${block(false)}\n\nOr with LoRA, on one GPU:\n\n${block(true)}`;
}

function runsOf(stages: readonly Stage[], lora: boolean): Run[] {
  return stages.map((stage, index) => {
    const before = stages[index - 1];
    return { stage, lora, previous: before && modelFolder({ stage: before, lora }) };
  });
}

function nameOf({ stage, lora }: Run): string {
  return lora ? `${stage.name}-lora` : stage.name;
}

export function modelFolder(run: Run): string {
  return `models/${nameOf(run)}`;
}
