import type { Database, Transaction } from "../database.js";

export interface WriteQueue {
  /** Commits `work` after all that was added before it, and after `prerequisite`. Once a write fails, none follows. */
  add(work: (transaction: Transaction) => Promise<unknown>, prerequisite?: Promise<void>): void;
  /** Settles when all that was added so far has committed, or with the first failure. */
  committed(): Promise<void>;
}

/** Lets Neo4j write while the caller goes on computing. */
export function writeQueue(database: Database, signal: AbortSignal): WriteQueue {
  let last: Promise<void> = Promise.resolve();
  return {
    add(work, prerequisite) {
      last = last.then(async () => {
        await prerequisite;
        signal.throwIfAborted();
        await database.transaction(work);
      });
      // The failure is reported by `committed`, which may be called much later.
      last.catch(() => undefined);
    },
    committed: () => last,
  };
}

/** Runs `work`, then waits for what it queued. It waits after a failure too, so that no write outlives its job. */
export async function allCommitted<Result>(
  queues: readonly WriteQueue[],
  work: () => Promise<Result>,
): Promise<Result> {
  try {
    const result = await work();
    for (const queue of queues) await queue.committed();
    return result;
  } finally {
    await Promise.allSettled(queues.map((queue) => queue.committed()));
  }
}
