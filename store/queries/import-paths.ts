import type { Database } from "../database.js";
import { nodeId } from "../ids.js";

export interface PathWalk {
  /** Paths of the files to start from. */
  readonly starts: readonly string[];
  /** If given, the walk enters only these files. */
  readonly within?: readonly string[];
  /** The most imports in one path. */
  readonly maxDepth: number;
  /** The most imports followed out of one file. */
  readonly fanOut: number;
  /** The most paths from one start. */
  readonly limit: number;
}

/**
 * One step of every walk. A path at a dead end is carried along, so each path leads to at least one result, and
 * cutting to `$limit` at each step keeps exactly the first results of a depth-first walk.
 */
const step = `
  CALL (file, path) {
    OPTIONAL MATCH (file)-[:IMPORTS]->(next:Repotutor)
    WHERE NOT next.path IN path AND ($within IS NULL OR $within[next.id])
    RETURN next ORDER BY next.path LIMIT $fanOut
  }
  WITH next AS file, path + coalesce(next.path, []) AS path ORDER BY path LIMIT $limit`;

/**
 * Walks imports depth-first, taking a file's imports in order of path. Each result is a list of distinct file paths,
 * importer first, that ends at `maxDepth` or where it cannot go on. A start that imports nothing is a path of one.
 */
export async function importPaths(
  database: Database,
  repository: string,
  { starts, within, maxDepth, fanOut, limit }: PathWalk,
): Promise<string[][]> {
  const rows = await database.read<{ path: string[] }>(
    `UNWIND $starts AS id
     MATCH (start:Repotutor:File {id: id})
     CALL (start) {
       WITH start AS file, [start.path] AS path
       ${step.repeat(maxDepth)}
       RETURN path
     }
     RETURN path ORDER BY path`,
    {
      starts: starts.map((path) => nodeId(repository, path)),
      within: within ? Object.fromEntries(within.map((path) => [nodeId(repository, path), true])) : null,
      fanOut: BigInt(fanOut),
      limit: BigInt(limit),
    },
  );
  return rows.map(({ path }) => path);
}
