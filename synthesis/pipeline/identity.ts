import { readFileSync } from "node:fs";
import { codeHashes } from "../../ingest/code-hashes.js";
import { compareText, unique } from "../../model/collections.js";
import type { Dataset } from "../../model/dataset.js";
import { digest } from "../../model/hash.js";
import type { Repository } from "../../model/repository.js";
import { isBuiltInTokenizer, type SynthesisSettings } from "../../model/settings/synthesis.js";
import type { ModelSettings } from "../../model/settings/teacher.js";

/** The dataset that these settings make of this repository. Pace, budget and prices change no sample, and play no part. */
export function identifyDataset(
  { name, commit, licence, revision }: Repository,
  request: SynthesisSettings,
): Omit<Dataset, "state" | "report" | "updatedAt"> {
  const { teaching, kinds, disabledFilters, ...rest } = request;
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
  return {
    id: digest(name, settings, JSON.stringify(endpoints)),
    repository: name,
    commit,
    licence,
    revision,
    program: digest(codeHashes.synthesis, vocabulary),
    seed: rest.seed,
    settings,
    request: JSON.stringify(request),
  };
}

function shareable({ model, contextWindow, maxOutputTokens, temperature }: ModelSettings): Partial<ModelSettings> {
  return { model, contextWindow, maxOutputTokens, temperature };
}
