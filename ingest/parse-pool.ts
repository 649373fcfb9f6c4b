import { availableParallelism } from "node:os";
import type { Piscina } from "piscina";
import { sum } from "../model/collections.js";
import { defined } from "../model/errors.js";
import { paced } from "../model/paced.js";
import { sizedBatcher } from "../model/sized-batches.js";
import parseBatch, { type ParseInput } from "./parse-worker.js";

/** Less text than this does not repay the start of a thread. */
const charactersPerWorker = 1_000_000;
const charactersPerBatch = 60_000;
const maxWorkers = 7;
/** Enough that a worker has work while this thread is busy with a batch of its own. */
const batchesPerWorker = 3;

/** Parses files here and on as many workers as pay off, and hands over each one's packed facts, in any order. */
export async function parseFiles<File extends ParseInput>(
  files: readonly File[],
  signal: AbortSignal,
  onParsed: (file: File, packedFacts: string) => void,
): Promise<void> {
  const waiting = batchesBySize(files).values();
  async function takeBatches(parse: typeof parseBatch): Promise<void> {
    for await (const batch of paced(waiting, signal)) {
      const packed = await parse(batch.map(({ path, language, text }) => ({ path, language, text })));
      batch.forEach((file, index) => onParsed(file, defined(packed[index])));
    }
  }

  const worthwhile = Math.floor(sum(files, ({ text }) => text.length) / charactersPerWorker);
  const workers = Math.min(worthwhile, availableParallelism() - 1, maxWorkers);
  if (workers === 0) return takeBatches(parseBatch);
  const pool = await startPool(workers);
  try {
    const feeders = Array.from({ length: workers * batchesPerWorker }, () => takeBatches((batch) => pool.run(batch)));
    await Promise.all([...feeders, takeBatches(parseBatch)]);
  } finally {
    await pool.destroy();
  }
}

async function startPool(workers: number): Promise<Piscina<readonly ParseInput[], string[]>> {
  const { Piscina } = await import("piscina");
  return new Piscina({
    filename: new URL("parse-worker.js", import.meta.url).href,
    minThreads: workers,
    maxThreads: workers,
    concurrentTasksPerWorker: batchesPerWorker,
    recordTiming: false,
  });
}

function batchesBySize<File extends ParseInput>(files: readonly File[]): File[][] {
  const batches: File[][] = [];
  const batcher = sizedBatcher<File>(charactersPerBatch, (batch) => batches.push(batch));
  for (const file of files) batcher.add(file, file.text.length);
  batcher.flush();
  return batches;
}
