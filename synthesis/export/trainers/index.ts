import type { ExportSettings } from "../../../model/settings/export.js";
import { llamaFactory } from "./llamafactory.js";
import { openAi } from "./openai.js";
import type { Trainer } from "./trainer.js";
import { trl } from "./trl.js";

export const trainers: Record<ExportSettings["trainer"], Trainer> = { trl, llamafactory: llamaFactory, openai: openAi };
