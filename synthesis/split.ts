import { draw } from "../model/hash.js";
import type { Draft, Split } from "../model/sample.js";
import type { SynthesisSettings } from "../model/settings/synthesis.js";
import type { Holdout } from "./kind.js";

type SplitSettings = Pick<SynthesisSettings, "seed" | "testShare">;

/** Depends on no kind and no plan, so an edge or a test is on the same side wherever it appears. */
export function holdoutOf({ seed, testShare }: SplitSettings): Holdout {
  return {
    hasEdge: ({ kind, from, to }) => draw(seed, "held-out edge", kind, from, to) < testShare,
    hasTest: (key) => draw(seed, "held-out test", key) < testShare,
  };
}

export function splitOf(settings: SplitSettings, itemKey: string, draft: Draft): Split {
  const { content, claims, tests = [] } = draft;
  if (content.shape === "document") return "train";
  const holdout = holdoutOf(settings);
  const heldOut =
    claims.length + tests.length === 0
      ? draw(settings.seed, "held-out item", itemKey) < settings.testShare
      : claims.some((claim) => holdout.hasEdge(claim)) || tests.some((test) => holdout.hasTest(test));
  return heldOut ? "test" : "train";
}
