import { draw } from "../../model/hash.js";
import type { Database } from "../database.js";
import { nodeId } from "../ids.js";

const prime = 2 ** 31 - 1;

/** For each symbol, a seeded sample of the public symbols that are one edge away, in either direction. */
export async function samplePublicNeighbours(
  database: Database,
  repository: string,
  { from, fanOut, seed }: { readonly from: readonly string[]; readonly fanOut: number; readonly seed: number },
): Promise<Map<string, string[]>> {
  // Cypher's `rand()` takes no seed. The order comes from the hashes of both ends, so each start has its own.
  const rows = await database.read<{ key: string; neighbours: string[] }>(
    `UNWIND $starts AS id
     MATCH (start:Repotutor {id: id})
     RETURN start.key AS key, COLLECT {
       MATCH (start)-[:CALLS|USES|INHERITS|OVERRIDES]-(other:Symbol {isPublic: true})
       WITH DISTINCT other
       RETURN other.key ORDER BY (other.keyHash * (1 + (start.keyHash + $salt) % ${prime - 1})) % ${prime}, other.key
       LIMIT $fanOut
     } AS neighbours`,
    {
      starts: from.map((key) => nodeId(repository, key)),
      salt: BigInt(Math.floor(draw(seed, "neighbours") * prime)),
      fanOut: BigInt(fanOut),
    },
  );
  return new Map(rows.map(({ key, neighbours }) => [key, neighbours]));
}
