import { z } from "zod";
import { modes, suites } from "../evaluation.js";
import { modelSettings } from "./teacher.js";

const answerCount = z.int().min(1).max(200);

export const evaluationSettings = z
  .strictObject({
    modes: z.array(z.enum(modes)).min(1).default(["alone"]),
    /** Absent: every suite that has tasks. */
    suites: z.array(z.enum(suites)).min(1).optional(),
    k: z.array(answerCount).min(1).default([1]),
    /** Answers to ask for, for each task that wants code. Absent: the largest `k`. */
    samples: answerCount.optional(),
    /** The most tasks of each suite. */
    limit: z.int().positive().optional(),
    /** The most context in a prompt, in either mode that has any. */
    contextTokens: z.int().min(256).max(2_000_000).default(8000),
    /** Overrides that of each model. */
    temperature: modelSettings.shape.temperature,
  })
  .refine(({ k, samples = Infinity }) => Math.max(...k) <= samples, {
    path: ["samples"],
    error: "Expected at least as many as the largest k",
  });

export type EvaluationSettings = z.output<typeof evaluationSettings>;
