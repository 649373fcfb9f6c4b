import { batches, groupBy } from "../../model/collections.js";
import type { Sample } from "../../model/sample.js";
import { deleteSamples, moveSamples, readSamples } from "../../store/datasets/samples.js";
import type { PlanItem } from "../kind.js";
import type { KindRun } from "./items.js";

const fields = ["id", "item", "position", "revision", "program", "verdict", "stale", "verified"] as const;
type Stored = Pick<Sample, (typeof fields)[number]>;

const ITEMS_PER_WRITE = 2000;

/**
 * Fits what is stored of a kind to its plan, and gives the keys of the items that need not be made. The rest are
 * deleted, each whole: those that failed, are stale or are no longer planned.
 */
export async function carryOver(run: KindRun, items: readonly PlanItem[]): Promise<Set<string>> {
  const { context, dataset } = run;
  const planned = new Map(items.map((item, position) => [item.key, { item, position }]));
  const done = new Set<string>();
  for (const batch of batches(await storedItems(run), ITEMS_PER_WRITE)) {
    const deleted: string[] = [];
    const moved: Pick<Sample, "id" | "position">[] = [];
    for (const [key, samples] of batch) {
      const place = planned.get(key);
      if (place === undefined || !stands(run, place.item, samples)) {
        deleted.push(...samples.map(({ id }) => id));
        continue;
      }
      done.add(key);
      const earlier = samples.filter(({ revision }) => revision !== dataset.revision);
      moved.push(...earlier.map(({ id }) => ({ id, position: place.position })));
    }
    context.signal.throwIfAborted();
    await deleteSamples(context.database, deleted);
    await moveSamples(context.database, dataset.revision, moved);
  }
  return done;
}

/** A kind that cannot run has no plan, and loses only its stale items. Gives whether any item is left. */
export async function dropStale(run: KindRun): Promise<boolean> {
  const items = [...(await storedItems(run)).values()];
  const stale = items.filter((samples) => samples.some((sample) => sample.stale));
  for (const batch of batches(stale, ITEMS_PER_WRITE)) {
    const ids = batch.flat().map(({ id }) => id);
    run.context.signal.throwIfAborted();
    await deleteSamples(run.context.database, ids);
  }
  return stale.length < items.length;
}

async function storedItems({ context, kind, dataset }: KindRun): Promise<Map<string, Stored[]>> {
  const stored: Stored[] = [];
  for await (const page of readSamples(context.database, { dataset: dataset.id, kind: kind.name }, fields)) {
    stored.push(...page);
  }
  return groupBy(stored, ({ item }) => item);
}

/**
 * What a teacher wrote or the sandbox ran stands until it is stale. What the graph gives for nothing is made again for
 * each revision, since it may depend on the whole plan; where nothing changed, it comes back with the same id.
 */
function stands({ dataset, teacher }: KindRun, item: PlanItem, samples: readonly Stored[]): boolean {
  if (samples.some(({ verdict, program }) => verdict === "failed" || program !== dataset.program)) return false;
  if (samples.every(({ revision }) => revision === dataset.revision)) return true;
  const drafted = samples.filter(({ verified }) => verified !== undefined);
  const wasTaught = teacher !== undefined && item.expect !== undefined;
  const wasRun = drafted.some(({ verified }) => verified === "compiled" || verified === "executed");
  return (wasTaught || wasRun) && drafted.length > 0 && !drafted.some(({ stale }) => stale);
}
