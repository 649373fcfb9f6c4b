import { indexGraph } from "../model/graph-index.js";
import { kindNames, type Provenance } from "../model/sample.js";
import type { Database } from "../store/database.js";
import { markChecked, uncheckedDatasets } from "../store/datasets/datasets.js";
import { readSamples, writeStaleness } from "../store/datasets/samples.js";
import { readGraph, withRevision } from "../store/graph/read.js";
import { isStale } from "./provenance.js";

/**
 * Brings `stale` up to date on a repository's samples. An ingest may die before it gets here, so whatever relies on
 * the marks calls this first. It costs one read when there is nothing to do.
 */
export async function markStaleSamples(database: Database, repository: string): Promise<void> {
  const datasets = await uncheckedDatasets(database, repository);
  if (datasets.length === 0) return;
  const { graph, revision } = await withRevision(database, repository, async (transaction, { revision }) => ({
    graph: indexGraph(await readGraph(transaction, repository)),
    revision,
  }));
  for (const dataset of datasets) {
    await markChecked(database, dataset, undefined);
    for (const kind of kindNames) {
      for await (const page of readSamples(database, { dataset, kind }, ["id", "stale", "provenance"])) {
        const changes = page.flatMap(({ id, stale: marked, provenance }) => {
          const stale = provenance !== undefined && isStale(graph, kind, JSON.parse(provenance) as Provenance);
          return stale === marked ? [] : [{ id, stale }];
        });
        await writeStaleness(database, changes);
      }
    }
    await markChecked(database, dataset, revision);
  }
}
