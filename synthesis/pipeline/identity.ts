import { readFileSync } from "node:fs";
import { codeHashes } from "../../ingest/code-hashes.js";
import { compareText, unique } from "../../model/collections.js";
import type { Dataset } from "../../model/dataset.js";
import { digest } from "../../model/hash.js";
import type { Repository } from "../../model/repository.js";
import { isBuiltInTokenizer, type SynthesisSettings } from "../../model/settings/synthesis.js";
import type { ModelSettings } from "../../model/settings/teacher.js";

/** The dataset that these settings make of this revision. Pace, budget and prices change no sample, and play no part. */
export function identifyDataset(
  repository: Repository,
  { teaching, kinds, disabledFilters, ...rest }: SynthesisSettings,
): Omit<Dataset, "state" | "report" | "updatedAt"> {
  const settings = JSON.stringify({
    ...rest,
    kinds: kinds && unique(kinds).sort(compareText),
    disabledFilters: unique(disabledFilters).sort(compareText),
    teaching: teaching && {
      ...teaching,
      teacher: shareable(teaching.teacher),
      judge: teaching.judge && shareable(teaching.judge),
      tokenBudget: undefined,
    },
  });
  // These count too, but the settings are exported, and an internal address should not be.
  const endpoints = [teaching?.teacher, teaching?.judge].map((model) => [model?.baseUrl, model?.extraBody]);
  const vocabulary = isBuiltInTokenizer(rest.tokenizer) ? "" : readFileSync(rest.tokenizer, "utf8");
  // Another version of the code may plan other items, so it must never resume or reuse this one's dataset.
  const id = digest(
    repository.name,
    repository.revision,
    settings,
    JSON.stringify(endpoints),
    vocabulary,
    codeHashes.synthesis,
  );
  return { id, repository: repository.name, commit: repository.commit, seed: rest.seed, settings };
}

function shareable({ model, contextWindow, maxOutputTokens, temperature }: ModelSettings): Partial<ModelSettings> {
  return { model, contextWindow, maxOutputTokens, temperature };
}
