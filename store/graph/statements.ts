import { getOrCreate, groupBy } from "../../model/collections.js";
import type { Transaction } from "../database.js";
import {
  type Columns,
  edgeColumns,
  type EdgeRow,
  fileColumns,
  type NodeLabel,
  type NodeRow,
  type Properties,
  symbolColumns,
} from "./rows.js";

// Rows travel as one list for each property, which Neo4j takes in about half the time of a list of maps.
const readers = { plain: "", integer: "toInteger", integers: "toIntegerList" };

export async function createNodes(
  transaction: Transaction,
  repository: string,
  nodes: readonly NodeRow[],
): Promise<void> {
  for (const [label, rows] of groupBy(nodes, (node) => node.label)) {
    const columns = columnsOf(label);
    await transaction.run(
      `UNWIND range(0, size($rows.id) - 1) AS i
       CREATE (:${labelsOf(label)}:Repotutor {repository: $repository, ${entries("$rows", columns)}})`,
      { repository, rows: transpose(rows, columns) },
    );
  }
}

/** Changes nodes in place, so that the samples grounded in them stay linked. */
export async function updateNodes(transaction: Transaction, nodes: readonly NodeRow[]): Promise<void> {
  for (const [label, rows] of groupBy(nodes, (node) => node.label)) {
    const columns = columnsOf(label);
    await transaction.run(
      `UNWIND range(0, size($rows.id) - 1) AS i MATCH (n:Repotutor {id: $rows.id[i]})
       REMOVE n:Class:Function:Variable SET n:${labelsOf(label)}, n += {${entries("$rows", columns)}}`,
      { rows: transpose(rows, columns) },
    );
  }
}

export async function deleteNodes(transaction: Transaction, ids: readonly string[]): Promise<void> {
  if (ids.length === 0) return;
  await transaction.run("UNWIND $ids AS id MATCH (n:Repotutor {id: id}) DETACH DELETE n", { ids });
}

const createEdgesStatement = [
  "WITH [id IN $ids | COLLECT { MATCH (n:Repotutor {id: id}) RETURN n }[0]] AS nodes",
  ...Object.entries(edgeColumns).map(
    ([type, columns]) => `CALL (nodes) {
      UNWIND range(0, size($${type}.from) - 1) AS i
      WITH i, nodes[toInteger($${type}.from[i])] AS a, nodes[toInteger($${type}.to[i])] AS b
      CREATE (a)-[:${type} {${entries(`$${type}`, columns)}}]->(b)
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
    return [type, { from, to, ...transpose(rows, columns) }];
  });
  await transaction.run(createEdgesStatement, { ...Object.fromEntries(tables), ids: [...positions.keys()] });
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

/** The entries of a Cypher map that holds row `i` of a table. */
function entries(table: string, columns: Columns): string {
  return Object.entries(columns)
    .map(([name, type]) => `${name}: ${readers[type]}(${table}.${name}[i])`)
    .join(", ");
}

function transpose(rows: readonly { properties: Properties }[], columns: Columns): Record<string, unknown[]> {
  return Object.fromEntries(
    Object.keys(columns).map((name) => [name, rows.map((row) => row.properties[name] ?? null)]),
  );
}
