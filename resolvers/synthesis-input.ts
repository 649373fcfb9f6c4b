import type { Config } from "../jobs/config.js";
import { chosenTeaching, type TeacherChoice } from "../jobs/teaching.js";
import { parseSettings } from "../model/settings/parse.js";
import { synthesisSettings } from "../model/settings/synthesis.js";
import type { SynthesisRequest } from "../synthesis/context.js";

export interface SynthesisInput extends TeacherChoice {
  readonly repository: string;
}

export function synthesisRequest(config: Config, input: SynthesisInput): SynthesisRequest {
  const { repository, model, judgeModel, tokenBudget, ...settings } = input;
  const teaching = chosenTeaching(config, { model, judgeModel, tokenBudget });
  return { repository, settings: parseSettings(synthesisSettings, config.synthesis, settings, { teaching }) };
}
