import DataLoader from "dataloader";
import type { Database } from "../../store/database.js";
import { readReplies, type ReplyOwner, type StoredReply, writeReplies } from "../../store/replies.js";

export interface ReplyCache {
  readonly owner: ReplyOwner;
  /** The first of these that is stored. */
  find(ids: readonly string[]): Promise<StoredReply | undefined>;
  /** Resolves once the reply is durable. */
  save(reply: StoredReply): Promise<void>;
}

/** Replies arrive one by one, hundreds a second. Waiting this long turns them into a few statements. */
const gatherMs = 25;
const batching = { cache: false, maxBatchSize: 1000, batchScheduleFn: (run: () => void) => setTimeout(run, gatherMs) };

export function replyCache(database: Database, owner: ReplyOwner): ReplyCache {
  const reader = new DataLoader<string, StoredReply | undefined>(async (ids) => {
    const found = new Map((await readReplies(database, ids)).map((reply) => [reply.id, reply]));
    return ids.map((id) => found.get(id));
  }, batching);
  const writer = new DataLoader<StoredReply, undefined>(async (replies) => {
    await writeReplies(database, owner, replies);
    return replies.map(() => undefined);
  }, batching);
  return {
    owner,
    find: async (ids) => (await Promise.all(ids.map((id) => reader.load(id)))).find((reply) => reply !== undefined),
    save: (reply) => writer.load(reply),
  };
}
