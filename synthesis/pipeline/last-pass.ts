import { getOrCreate } from "../../model/collections.js";
import { defined } from "../../model/errors.js";
import type { Folder, KindName, Sample } from "../../model/sample.js";
import type { SynthesisSettings } from "../../model/settings/synthesis.js";
import type { Ruling } from "../../store/datasets/samples.js";

/** The names under which the last pass's checks are switched off. */
export const lastPassChecks = { exact: "duplicates", near: "near-duplicates" } as const;

const reasons = ["DUPLICATE", "NEAR_DUPLICATE", "OVER_COUNT"] as const;

export const lastPassFields = ["id", "rowId", "verdict", "reason", "detail", "folder", "fingerprint"] as const;
type Candidate = Pick<Sample, (typeof lastPassFields)[number]>;

interface KeptInFolder {
  count: number;
  /** The row that has each duplicate key and each band. */
  readonly rowIds: Map<string, string>;
}

/**
 * Gives a function that rules on one kind's samples, which it must see in the order of the plan. It reconsiders its
 * own earlier rulings, so the result is the same however often the job was stopped.
 */
export function lastPass(settings: SynthesisSettings, kind: KindName): (sample: Candidate) => Ruling {
  const counts: Partial<Record<KindName, number | "all">> = settings.counts;
  const cap = counts[kind] ?? "all";
  const checksExact = !settings.disabledFilters.includes(lastPassChecks.exact);
  const checksNear = !settings.disabledFilters.includes(lastPassChecks.near);
  const folders = new Map<Folder, KeptInFolder>();

  return ({ id, rowId, verdict, reason, detail, folder, fingerprint }) => {
    if (verdict !== "kept" && !reasons.some((own) => own === reason)) return { id, verdict, reason, detail };
    const reject = (why: (typeof reasons)[number], text: string): Ruling => ({
      id,
      verdict: "rejected",
      reason: why,
      detail: text,
    });
    const kept = getOrCreate(folders, defined(folder), (): KeptInFolder => ({ count: 0, rowIds: new Map() }));
    const [key = "", ...bands] = defined(fingerprint).split(" ");

    const twin = kept.rowIds.get(key);
    if (checksExact && twin !== undefined) return reject("DUPLICATE", `It repeats row ${twin}.`);
    const lookalike = bands.map((band) => kept.rowIds.get(band)).find((found) => found !== undefined);
    if (checksNear && twin === undefined && lookalike !== undefined) {
      return reject("NEAR_DUPLICATE", `It resembles row ${lookalike}.`);
    }
    if (kept.count === cap) return reject("OVER_COUNT", `${cap} samples were already kept.`);

    kept.count++;
    for (const mark of [key, ...bands]) kept.rowIds.set(mark, defined(rowId));
    return { id, verdict: "kept" };
  };
}
