import { getOrCreate, groupBy } from "../../model/collections.js";
import type { Transaction } from "../database.js";
import {
  type Columns,
  edgeColumns,
  type EdgeRow,
  fileColumns,
  type NodeLabel,
  type NodeRow,
  symbolColumns,
} from "./rows.js";
import { eachRow, joinTexts, rowEntries, splitTexts, table } from "./tables.js";

export async function createNodes(
  transaction: Transaction,
  repository: string,
  nodes: readonly NodeRow[],
): Promise<void> {
  for (const [label, rows] of groupBy(nodes, (node) => node.label)) {
    const columns = columnsOf(label);
    await transaction.run(
      `${eachRow("$rows", columns)}
       CREATE (:${labelsOf(label)}:Repotutor {repository: $repository, ${rowEntries(columns)}})`,
      { repository, rows: table(rows, columns) },
    );
  }
}

/** Changes nodes in place, so that the samples grounded in them stay linked. */
export async function updateNodes(transaction: Transaction, nodes: readonly NodeRow[]): Promise<void> {
  for (const [label, rows] of groupBy(nodes, (node) => node.label)) {
    const columns = columnsOf(label);
    await transaction.run(
      `${eachRow("$rows", columns)} MATCH (n:Repotutor {id: id[i]})
       REMOVE n:Class:Function:Variable SET n:${labelsOf(label)}, n += {${rowEntries(columns)}}`,
      { rows: table(rows, columns) },
    );
  }
}

export async function deleteNodes(transaction: Transaction, ids: readonly string[]): Promise<void> {
  if (ids.length === 0) return;
  await transaction.run("UNWIND $ids AS id MATCH (n:Repotutor {id: id}) DETACH DELETE n", { ids });
}

const createEdgesStatement = [
  `WITH [id IN ${splitTexts("$ids")} | COLLECT { MATCH (n:Repotutor {id: id}) RETURN n }[0]] AS nodes`,
  ...Object.entries(edgeColumns).map(
    ([type, columns]) => `CALL (nodes) {
      ${eachRow(`$${type}`, columns)}
      WITH *, nodes[toInteger($${type}.from[i])] AS a, nodes[toInteger($${type}.to[i])] AS b
      CREATE (a)-[:${type} {${rowEntries(columns)}}]->(b)
    }`,
  ),
].join("\n");

/** Each node is looked up once, and an edge names its ends by their positions. A missing end fails the statement. */
export async function createEdges(transaction: Transaction, edges: readonly EdgeRow[]): Promise<void> {
  if (edges.length === 0) return;
  const positions = new Map<string, number>();
  const nextPosition = (): number => positions.size;
  const byType = groupBy(edges, (edge): string => edge.type);
  const tables = Object.entries(edgeColumns).map(([type, columns]): [string, object] => {
    const rows = byType.get(type) ?? [];
    const from = rows.map((edge) => getOrCreate(positions, edge.from, nextPosition));
    const to = rows.map((edge) => getOrCreate(positions, edge.to, nextPosition));
    return [type, { from, to, ...table(rows, columns) }];
  });
  await transaction.run(createEdgesStatement, { ...Object.fromEntries(tables), ids: joinTexts([...positions.keys()]) });
}

export async function deleteEdges(transaction: Transaction, edges: readonly EdgeRow[]): Promise<void> {
  if (edges.length === 0) return;
  await transaction.run(
    `UNWIND $edges AS edge
     MATCH (:Repotutor {id: edge[0]})-[r]->(:Repotutor {id: edge[1]}) WHERE type(r) = edge[2] DELETE r`,
    { edges: edges.map(({ from, to, type }) => [from, to, type]) },
  );
}

function labelsOf(label: NodeLabel): string {
  return label === "File" ? label : `${label}:Symbol`;
}

function columnsOf(label: NodeLabel): Columns {
  return label === "File" ? fileColumns : symbolColumns;
}
