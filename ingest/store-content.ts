import type { SourceFile } from "../model/graph.js";
import type { Supervision } from "../model/job.js";
import { paced } from "../model/paced.js";
import { sizedBatcher } from "../model/sized-batches.js";
import { createFacts, createTexts, type StoredContent } from "../store/graph/texts.js";
import type { WriteQueue } from "../store/graph/write-queue.js";
import { factsId } from "../store/ids.js";
import type { FileFacts } from "./facts.js";
import { EXTRACTOR_VERSION } from "./languages/index.js";
import { unpackFacts } from "./packed-facts.js";
import { parseFiles } from "./parse-pool.js";
import { isCode } from "./resolver-input.js";

const charactersPerTransaction = 1_000_000;

export interface ContentTarget {
  readonly repository: string;
  readonly stored: StoredContent;
  readonly queue: WriteQueue;
}

export function queueNewTexts({ repository, stored, queue }: ContentTarget, files: readonly SourceFile[]): void {
  const batcher = sizedBatcher<SourceFile>(charactersPerTransaction, (batch) =>
    queue.add((transaction) => createTexts(transaction, repository, batch)),
  );
  for (const [hash, file] of new Map(files.map((file) => [file.hash, file]))) {
    if (!stored.textHashes.has(hash)) batcher.add(file, file.text.length);
  }
  batcher.flush();
}

/** Gives the facts of all code, by path. Only what has no stored facts is parsed, and those facts are queued. */
export async function gatherFacts(
  { repository, stored, queue }: ContentTarget,
  files: readonly SourceFile[],
  { signal, report }: Supervision,
): Promise<{ factsByPath: Map<string, FileFacts>; parsedCount: number }> {
  const idOf = (file: SourceFile): string => factsId(repository, file, EXTRACTOR_VERSION);
  const factsByPath = new Map<string, FileFacts>();
  const unparsed: SourceFile[] = [];
  for await (const file of paced(files.filter(isCode), signal)) {
    const packed = stored.factsById.get(idOf(file));
    if (packed === undefined) unparsed.push(file);
    else factsByPath.set(file.path, unpackFacts(packed));
  }

  const batcher = sizedBatcher<[string, string]>(charactersPerTransaction, (batch) =>
    queue.add((transaction) => createFacts(transaction, repository, batch)),
  );
  let done = 0;
  await parseFiles(unparsed, signal, (file, packed) => {
    batcher.add([idOf(file), packed], packed.length);
    factsByPath.set(file.path, unpackFacts(packed));
    report({ stage: "parsing", done: ++done, total: unparsed.length });
  });
  batcher.flush();
  return { factsByPath, parsedCount: unparsed.length };
}
