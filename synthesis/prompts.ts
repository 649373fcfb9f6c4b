import { kinds } from "./kinds/index.js";
import { judgePrompt } from "./teacher/judge.js";
import { reasoningPrompt } from "./teacher/reasoning.js";
import { languagePrompt } from "./teacher/templates.js";
import type { PromptTemplate } from "./teacher/types.js";

/** Everything that a teacher or judge is ever told. */
export const builtInPrompts: readonly PromptTemplate[] = [
  ...kinds.flatMap((kind) => kind.prompts ?? []),
  reasoningPrompt,
  languagePrompt,
  judgePrompt,
];
