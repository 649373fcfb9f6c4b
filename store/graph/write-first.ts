import { batches } from "../../model/collections.js";
import type { Supervision } from "../../model/job.js";
import type { Database } from "../database.js";
import { repositoryId } from "../ids.js";
import { type EdgeRow, type NodeRow, rowMaker, type StoredGraph } from "./rows.js";
import { createEdges, createNodes } from "./statements.js";
import { allCommitted, writeQueue } from "./write-queue.js";

const nodesPerTransaction = 2000;
const edgesPerTransaction = 10_000;

/**
 * Writes a graph into an empty repository, batch by batch as its parts arrive. Nodes and edges have a queue each.
 * A second queue of edges would deadlock with the first, since an edge locks its ends.
 */
export async function writeFirstGraph(
  database: Database,
  repository: string,
  parts: AsyncIterable<StoredGraph>,
  { signal }: Supervision,
): Promise<void> {
  const toRows = rowMaker(repository);
  const nodeQueue = writeQueue(database, signal);
  const edgeQueue = writeQueue(database, signal);
  const queuedIds = new Set([repositoryId(repository)]);
  const nodes: NodeRow[] = [];
  let edges: EdgeRow[] = [];

  function flush(isWritable: (edge: EdgeRow) => boolean): void {
    const nodeBatch = nodes.splice(0);
    nodeQueue.add((transaction) => createNodes(transaction, repository, nodeBatch));
    for (const { id } of nodeBatch) queuedIds.add(id);
    for (const batch of batches(edges.filter(isWritable), edgesPerTransaction)) {
      edgeQueue.add((transaction) => createEdges(transaction, batch), nodeQueue.committed());
    }
    edges = edges.filter((edge) => !isWritable(edge));
  }

  await allCommitted([nodeQueue, edgeQueue], async () => {
    for await (const part of parts) {
      const rows = toRows(part);
      for (const edge of rows.edges) edges.push(edge);
      for (const node of rows.nodes) {
        if (nodes.push(node) === nodesPerTransaction) flush(({ from, to }) => queuedIds.has(from) && queuedIds.has(to));
      }
    }
    flush(() => true);
  });
}
