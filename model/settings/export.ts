import { z } from "zod";

export const reasoningLayouts = ["inline", "field", "none"] as const;

export const exportSettings = z.strictObject({
  /** Where a trace goes: in `<think>` tags before the answer, in `reasoning_content`, or nowhere. */
  reasoning: z.enum(reasoningLayouts).default("inline"),
});

export type ExportSettings = z.output<typeof exportSettings>;
