import { setTimeout as sleep } from "node:timers/promises";
import type { LimitFunction } from "p-limit";
import { batches, getOrCreate } from "../../model/collections.js";
import type { Session } from "./framework.js";
import type { Outcome, Trial } from "./types.js";

interface Waiting {
  readonly trial: Trial;
  readonly resolve: (outcome: Outcome) => void;
  readonly reject: (error: unknown) => void;
}

const gatheringMs = 10;
const overLimit: Outcome = { kind: "failed", fault: "limit", output: "It went past a limit of the sandbox." };

/** Gives a function that runs one trial. Those that pile up while every slot is busy then run together. */
export function batcher(session: Session, size: number, limit: LimitFunction): (trial: Trial) => Promise<Outcome> {
  const queues = new Map<string, Waiting[]>();

  async function settle(batch: readonly Waiting[]): Promise<void> {
    const outcomes = await session.run(batch.map(({ trial }) => trial));
    const open = batch.filter(({ resolve }, index) => {
      const outcome = outcomes[index] ?? (batch.length === 1 ? overLimit : undefined);
      if (outcome) resolve(outcome);
      return outcome === undefined;
    });
    const nextSize = open.length < batch.length ? open.length : Math.ceil(open.length / 2);
    for (const smaller of batches(open, nextSize)) await settle(smaller);
  }

  async function drain(queue: Waiting[]): Promise<void> {
    if (queue.length === 0) return;
    await sleep(gatheringMs);
    const batch = queue.splice(0, size);
    if (batch.length > 0) await settle(batch).catch((error) => batch.forEach(({ reject }) => reject(error)));
  }

  return (trial) =>
    new Promise((resolve, reject) => {
      const queue = getOrCreate(queues, session.batchKey(trial), () => []);
      if (queue.push({ trial, resolve, reject }) % size === 1 % size) void limit(drain, queue);
    });
}
