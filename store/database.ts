export type Parameters = Readonly<Record<string, unknown>>;

export interface QueryOptions {
  readonly timeoutMs?: number;
}

/**
 * Rows are plain objects, and integers come back as numbers. A number that is sent arrives as a float:
 * send a BigInt where Cypher needs an integer. A transaction may be retried, so its work must be idempotent.
 */
export interface Database {
  read<Row>(cypher: string, parameters?: Parameters, options?: QueryOptions): Promise<Row[]>;
  write<Row>(cypher: string, parameters?: Parameters, options?: QueryOptions): Promise<Row[]>;
  transaction<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result>;
}

export interface Transaction {
  run<Row>(cypher: string, parameters?: Parameters): Promise<Row[]>;
}

/** A database that can be handed out at once: each call waits until the real one is there. */
export function deferredDatabase(ready: Promise<Database>): Database {
  // A failure is reported to whoever makes a call, and need not be if nobody does.
  ready.catch(() => undefined);
  return {
    read: async (...call) => (await ready).read(...call),
    write: async (...call) => (await ready).write(...call),
    transaction: async (work) => (await ready).transaction(work),
  };
}
