import type { Sample } from "../../model/sample.js";
import type { Database } from "../database.js";

/** Those of the samples that are still stored. */
export async function findSamples(database: Database, ids: readonly string[]): Promise<Sample[]> {
  const rows = await database.read<{ sample: Sample }>(
    "UNWIND $ids AS id MATCH (sample:Repotutor {id: id}) RETURN properties(sample) AS sample",
    { ids },
  );
  return rows.map(({ sample }) => sample);
}
