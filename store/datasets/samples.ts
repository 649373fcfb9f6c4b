import { getOrCreate, unique } from "../../model/collections.js";
import type { Dataset } from "../../model/dataset.js";
import type { KindName, Sample } from "../../model/sample.js";
import type { Database } from "../database.js";
import { nodeId, textId } from "../ids.js";

export interface NewSample {
  readonly sample: Sample;
  /** The paths and symbol keys that it is GROUNDED_IN. */
  readonly grounds: readonly string[];
  /** Hashes of the texts that its spans point into. */
  readonly quotes: readonly string[];
}

export type Ruling = Pick<Sample, "id" | "verdict" | "reason" | "detail">;

/** The samples of one kind in one dataset. */
export interface SampleSet {
  readonly dataset: string;
  readonly kind: KindName;
}

const ITEMS_PER_PAGE = 1000;
const IN_SET = "(sample:Sample:Repotutor {dataset: $dataset, kind: $kind})";

/** One transaction. A sample that is already stored is left as it is. */
export async function writeSamples(
  database: Database,
  dataset: Pick<Dataset, "id" | "repository">,
  batch: readonly NewSample[],
): Promise<void> {
  // Each end of a GROUNDED_IN is looked up once, and then found by its place in this list.
  const places = new Map<string, number>();
  const rows = batch.map(({ sample, grounds }) => ({
    properties: {
      ...sample,
      position: BigInt(sample.position),
      ordinal: BigInt(sample.ordinal),
      tokens: sample.tokens === undefined ? undefined : BigInt(sample.tokens),
    },
    grounds: grounds.map((key) => getOrCreate(places, key, () => places.size)),
  }));
  await database.write(
    // The lock makes a second job for the same dataset wait, and then find these samples stored.
    `MATCH (dataset:Repotutor {id: $dataset}) SET dataset.lock = true REMOVE dataset.lock WITH dataset
     CALL (dataset) { UNWIND $texts AS id MATCH (text:Repotutor {id: id}) MERGE (text)<-[:KEEPS]-(dataset) }
     WITH dataset, COLLECT {
       UNWIND range(0, size($grounds) - 1) AS place
       OPTIONAL MATCH (node:Repotutor {id: $grounds[place]}) RETURN [node] ORDER BY place
     } AS nodes
     UNWIND $rows AS row
     WITH dataset, nodes, row WHERE NOT EXISTS { (:Repotutor {id: row.properties.id}) }
     CREATE (dataset)-[:HAS_SAMPLE]->(sample:Repotutor:Sample) SET sample = row.properties
     WITH sample, nodes, row UNWIND row.grounds AS place
     WITH sample, nodes[toInteger(place)][0] AS node WHERE node IS NOT NULL
     CREATE (sample)-[:GROUNDED_IN]->(node)`,
    {
      dataset: dataset.id,
      texts: unique(batch.flatMap(({ quotes }) => quotes)).map((hash) => textId(dataset.repository, hash)),
      grounds: Array.from(places.keys(), (key) => nodeId(dataset.repository, key)),
      rows,
    },
  );
}

/** Removes every sample of each item that has a failed one, so that the item is made again. */
export async function deleteFailedItems(database: Database, set: SampleSet): Promise<void> {
  await database.write(
    `MATCH ${IN_SET} WHERE sample.position >= 0 AND sample.verdict = 'failed'
     WITH DISTINCT sample.position AS position
     MATCH ${IN_SET} WHERE sample.position = position DETACH DELETE sample`,
    { ...set },
  );
}

/** The places in the plan of the items that are stored. */
export async function storedPositions(database: Database, set: SampleSet): Promise<Set<number>> {
  const [row] = await database.read<{ positions: number[] }>(
    `MATCH ${IN_SET} WHERE sample.position >= 0 RETURN collect(DISTINCT sample.position) AS positions`,
    { ...set },
  );
  return new Set(row?.positions);
}

/** Some fields of every sample, in the order of the plan. Each page is fetched while the one before is in use. */
export async function* readSamples<Field extends keyof Sample>(
  database: Database,
  set: SampleSet,
  fields: readonly Field[],
): AsyncGenerator<Pick<Sample, Field>[]> {
  const [extent] = await database.read<{ last: number | null }>(
    `MATCH ${IN_SET} WHERE sample.position >= 0 RETURN max(sample.position) AS last`,
    { ...set },
  );
  const last = extent?.last ?? -1;

  async function readPage(from: number): Promise<Pick<Sample, Field>[]> {
    if (from > last) return [];
    const rows = await database.read<{ values: unknown[] }>(
      `MATCH ${IN_SET} WHERE $from <= sample.position < $to
       RETURN [${fields.map((field) => `sample.${field}`).join(", ")}] AS values
       ORDER BY sample.position, sample.ordinal`,
      { ...set, from: BigInt(from), to: BigInt(from + ITEMS_PER_PAGE) },
    );
    return rows.map(
      ({ values }) =>
        Object.fromEntries(fields.map((field, index) => [field, values[index] ?? undefined])) as Pick<Sample, Field>,
    );
  }

  let coming = readPage(0);
  for (let from = 0; from <= last; from += ITEMS_PER_PAGE) {
    const page = await coming;
    coming = readPage(from + ITEMS_PER_PAGE);
    // A reader that stops early never awaits it.
    coming.catch(() => undefined);
    yield page;
  }
}

export async function writeRulings(database: Database, rulings: readonly Ruling[]): Promise<void> {
  if (rulings.length === 0) return;
  await database.write(
    `UNWIND $rulings AS ruling MATCH (sample:Repotutor {id: ruling.id})
     SET sample.verdict = ruling.verdict, sample.reason = ruling.reason, sample.detail = ruling.detail`,
    { rulings },
  );
}
