import { availableParallelism } from "node:os";
import { sum } from "../model/collections.js";
import { defined } from "../model/errors.js";
import { paced } from "../model/paced.js";
import { sizedBatcher } from "../model/sized-batches.js";
import parseBatch, { type ParseInput } from "./parse-worker.js";

/** Less text than this does not repay the start of a thread. */
const charactersPerThread = 400_000;
const charactersPerBatch = 100_000;
const maxThreads = 8;

/** Parses files on as many threads as pay off, and hands over each one's facts as JSON, in any order. */
export async function parseFiles<File extends ParseInput>(
  files: readonly File[],
  signal: AbortSignal,
  onParsed: (file: File, json: string) => void,
): Promise<void> {
  const deliver = (batch: readonly File[], facts: readonly string[]): void =>
    batch.forEach((file, index) => onParsed(file, defined(facts[index])));
  const worthwhile = Math.floor(sum(files, ({ text }) => text.length) / charactersPerThread);
  const threads = Math.min(worthwhile, availableParallelism(), maxThreads);
  if (threads < 2) {
    for await (const batch of paced(batchesBySize(files), signal)) deliver(batch, await parseBatch(batch));
    return;
  }

  const { Piscina } = await import("piscina");
  const filename = new URL("parse-worker.js", import.meta.url).href;
  const pool = new Piscina<ParseInput[], string[]>({
    filename,
    minThreads: threads,
    maxThreads: threads,
    concurrentTasksPerWorker: 2,
    recordTiming: false,
  });
  try {
    await Promise.all(
      batchesBySize(files).map(async (batch) => {
        const facts = await pool.run(batch.map(({ path, language, text }) => ({ path, language, text })));
        signal.throwIfAborted();
        deliver(batch, facts);
      }),
    );
  } finally {
    await pool.destroy();
  }
}

function batchesBySize<File extends ParseInput>(files: readonly File[]): File[][] {
  const batches: File[][] = [];
  const batcher = sizedBatcher<File>(charactersPerBatch, (batch) => batches.push(batch));
  for (const file of files) batcher.add(file, file.text.length);
  batcher.flush();
  return batches;
}
