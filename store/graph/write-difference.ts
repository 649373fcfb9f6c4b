import { batches } from "../../model/collections.js";
import type { Transaction } from "../database.js";
import { readGraph, readGraphHashes } from "./read.js";
import { lockRepository } from "./repositories.js";
import { type EdgeRow, type GraphRows, type NodeRow, rowMaker, type StoredGraph } from "./rows.js";
import { createEdges, createNodes, deleteEdges, deleteNodes, updateNodes } from "./statements.js";

const rowsPerStatement = 10_000;

/** Turns the stored graph into the one that `parts` make up. Only files whose `graphHash` differs are even read. */
export async function writeDifference(
  transaction: Transaction,
  repository: string,
  parts: readonly StoredGraph[],
  signal: AbortSignal,
): Promise<void> {
  await lockRepository(transaction, repository);
  const stale = await readGraphHashes(transaction, repository);
  const changed = parts.filter(({ files }) => files.some((file) => stale.get(file.path) !== file.graphHash));
  for (const { path, graphHash } of parts.flatMap(({ files }) => files)) {
    if (stale.get(path) === graphHash) stale.delete(path);
  }

  const toRows = rowMaker(repository);
  const before = toRows(await readGraph(transaction, repository, [...stale.keys()]));
  const after: GraphRows[] = changed.map(toRows);
  const nodes = compare(
    before.nodes,
    after.flatMap((rows) => rows.nodes),
    (node: NodeRow) => node.id,
  );
  const edges = compare(
    before.edges,
    after.flatMap((rows) => rows.edges),
    edgeIdentity,
  );

  async function inBatches<Row>(rows: readonly Row[], write: (batch: Row[]) => Promise<void>): Promise<void> {
    for (const batch of batches(rows, rowsPerStatement)) {
      signal.throwIfAborted();
      await write(batch);
    }
  }
  await inBatches([...edges.removed, ...edges.changed], (batch) => deleteEdges(transaction, batch));
  await inBatches(
    nodes.removed.map(({ id }) => id),
    (batch) => deleteNodes(transaction, batch),
  );
  await inBatches(nodes.changed, (batch) => updateNodes(transaction, batch));
  await inBatches(nodes.added, (batch) => createNodes(transaction, repository, batch));
  await inBatches([...edges.added, ...edges.changed], (batch) => createEdges(transaction, batch));
}

function compare<Row>(
  before: readonly Row[],
  after: readonly Row[],
  identity: (row: Row) => string,
): { added: Row[]; changed: Row[]; removed: Row[] } {
  const unmatched = new Map(before.map((row) => [identity(row), row]));
  const added: Row[] = [];
  const changed: Row[] = [];
  for (const row of after) {
    const earlier = unmatched.get(identity(row));
    unmatched.delete(identity(row));
    if (earlier === undefined) added.push(row);
    else if (JSON.stringify(earlier) !== JSON.stringify(row)) changed.push(row);
  }
  return { added, changed, removed: [...unmatched.values()] };
}

function edgeIdentity({ from, type, to }: EdgeRow): string {
  return from + type + to;
}
