import type { EdgeKind } from "../../model/graph.js";
import type { Database } from "../database.js";
import { nodeId } from "../ids.js";

export interface ClosureWalk {
  /** Symbol keys or file paths. */
  readonly from: readonly string[];
  readonly edges: readonly [EdgeKind, ...EdgeKind[]];
  /** Follows edges backwards, to find what depends on `from`. */
  readonly reverse?: boolean;
  readonly maxDepth: number;
  readonly limit: number;
  readonly offset?: number;
}

export interface Dependency {
  readonly id: string;
  readonly key: string;
  /** The fewest edges from any start. */
  readonly depth: number;
}

/** What the starts reach, without the starts themselves: nearest first, then in order of key. */
export function dependencyClosure(
  database: Database,
  repository: string,
  { from, edges, reverse, maxDepth, limit, offset = 0 }: ClosureWalk,
): Promise<Dependency[]> {
  // Cypher takes neither types nor bounds as parameters. Asking only for the least length lets it search
  // breadth-first, where it would otherwise list every path. Each start is searched in a subquery: without
  // one, Neo4j 5.26 returns a node once for each start that reaches it.
  const hops = `[:${edges.join("|")}*1..${maxDepth}]`;
  return database.read<Dependency>(
    `MATCH (start:Repotutor) WHERE start.id IN $starts
     CALL (start) {
       MATCH path = (start)${reverse ? `<-${hops}-` : `-${hops}->`}(reached:Repotutor)
       RETURN reached, min(length(path)) AS distance
     }
     WITH reached, min(distance) AS depth
     WHERE NOT reached.id IN $starts
     RETURN reached.id AS id, reached.key AS key, depth ORDER BY depth, key SKIP $offset LIMIT $limit`,
    { starts: from.map((key) => nodeId(repository, key)), limit: BigInt(limit), offset: BigInt(offset) },
  );
}
