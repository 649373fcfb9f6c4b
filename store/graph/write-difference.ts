import { batches } from "../../model/collections.js";
import type { Transaction } from "../database.js";
import type { GraphWriter } from "./graph-writer.js";
import { readGraph, readGraphHashes } from "./read.js";
import { lockRepository } from "./repositories.js";
import { type StoredPart, rowMaker } from "./rows.js";
import { createEdges, createNodes, deleteEdges, deleteNodes, updateNodes } from "./statements.js";
import type { WriteQueues } from "./write-queue.js";

const rowsPerStatement = 10_000;

/** Replaces the stored graph in one transaction, so that a failure at any moment leaves the earlier one whole. */
export function differenceWriter(repository: string, queues: WriteQueues, signal: AbortSignal): GraphWriter {
  const parts: StoredPart[] = [];
  return {
    add: (part) => void parts.push(part),
    commit: (publish) =>
      queues.commitLast(async (transaction) => {
        await writeDifference(transaction, repository, parts, signal);
        await publish(transaction);
      }),
  };
}

/** Only the parts whose `graphHash` differs are read back and compared. */
async function writeDifference(
  transaction: Transaction,
  repository: string,
  parts: readonly StoredPart[],
  signal: AbortSignal,
): Promise<void> {
  await lockRepository(transaction, repository);
  const stale = await readGraphHashes(transaction, repository);
  const changed: StoredPart[] = [];
  for (const part of parts) {
    if (stale.get(part.file.path) === part.file.graphHash) stale.delete(part.file.path);
    else changed.push(part);
  }

  const toRows = rowMaker(repository);
  const before = toRows(await readGraph(transaction, repository, [...stale.keys()]));
  const after = toRows({
    files: changed.map(({ file }) => file),
    symbols: changed.flatMap(({ symbols }) => symbols),
    edges: changed.flatMap(({ edges }) => edges),
  });
  const nodes = compare(before.nodes, after.nodes, ({ id }) => id);
  const edges = compare(before.edges, after.edges, ({ from, type, to }) => from + type + to);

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
