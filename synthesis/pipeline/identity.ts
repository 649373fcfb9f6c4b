import { readdir, readFile } from "node:fs/promises";
import { compareText, unique } from "../../model/collections.js";
import type { Dataset } from "../../model/dataset.js";
import { digest } from "../../model/hash.js";
import type { Repository } from "../../model/repository.js";
import type { SynthesisSettings } from "../../model/settings/synthesis.js";
import type { ModelSettings } from "../../model/settings/teacher.js";

/** The dataset that these settings make of this revision. Pace, budget and prices change no sample, and play no part. */
export async function identifyDataset(
  repository: Repository,
  { teaching, kinds, disabledFilters, ...rest }: SynthesisSettings,
): Promise<Omit<Dataset, "state" | "report" | "updatedAt">> {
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
  const id = digest(repository.name, repository.revision, settings, JSON.stringify(endpoints), await programHash());
  return { id, repository: repository.name, commit: repository.commit, seed: rest.seed, settings };
}

function shareable({ model, contextWindow, maxOutputTokens, temperature }: ModelSettings): Partial<ModelSettings> {
  return { model, contextWindow, maxOutputTokens, temperature };
}

/** Another version of the code may plan other items, so it must never resume or reuse this one's dataset. */
async function programHash(): Promise<string> {
  const hashes = ["model", "store", "ingest", "synthesis"].map(async (layer) => {
    const folder = new URL(`../../${layer}/`, import.meta.url);
    const names = (await readdir(folder, { recursive: true })).filter((name) => name.endsWith(".js")).sort(compareText);
    return digest(...(await Promise.all(names.map((name) => readFile(new URL(name, folder), "utf8")))));
  });
  return digest(...(await Promise.all(hashes)));
}
