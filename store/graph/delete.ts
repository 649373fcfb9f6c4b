import { batches } from "../../model/collections.js";
import { defined } from "../../model/errors.js";
import type { Supervision } from "../../model/job.js";
import type { Database } from "../database.js";
import { repositoryId } from "../ids.js";
import { deleteNodes } from "./statements.js";

const nodesPerTransaction = 2000;

/** Removes a repository with its graph, text, datasets and replies. Only the records of its live jobs stay. */
export async function deleteRepository(database: Database, name: string, supervision: Supervision): Promise<void> {
  await database.write("MATCH (r:Repotutor {id: $id}) SET r.ready = false", { id: repositoryId(name) });
  await clearRepository(database, name, [], supervision);
  supervision.signal.throwIfAborted();
  await database.write(
    `MATCH (n:Repotutor {repository: $name}) WHERE n:Repository OR NOT n.state IN ['queued', 'running'] DETACH DELETE n`,
    { name },
  );
}

/** Empties an unfinished repository of all but the nodes with one of `keptLabels`. */
export async function clearRepository(
  database: Database,
  repository: string,
  keptLabels: readonly string[],
  { signal, report }: Supervision,
): Promise<void> {
  // Datasets go first, so that none is ever seen with only some of its samples.
  const rows = await database.read<{ ids: string[] }>(
    `MATCH (n:Repotutor {repository: $repository}) WHERE none(label IN labels(n) WHERE label IN $kept)
     RETURN n:Dataset AS isDataset, collect(n.id) AS ids ORDER BY isDataset DESC`,
    { repository, kept: ["Repository", "Job", ...keptLabels] },
  );
  const ids = rows.flatMap((row) => row.ids);
  let done = 0;
  for (const batch of batches(ids, nodesPerTransaction)) {
    signal.throwIfAborted();
    await database.transaction((transaction) => deleteNodes(transaction, batch));
    report({ stage: "deleting", done: (done += batch.length), total: ids.length });
  }
}

/** What a repository holds that no ingest or synthesis could make again for free. */
export async function countIrreplaceable(
  database: Database,
  repository: string,
): Promise<{ replies: number; reviews: number }> {
  const [counts] = await database.read<{ replies: number; reviews: number }>(
    `RETURN COUNT { (:Reply:Repotutor {repository: $repository}) } AS replies,
       COUNT { (:Review:Repotutor {repository: $repository}) } AS reviews`,
    { repository },
  );
  return defined(counts);
}
