import { setTimeout as sleep } from "node:timers/promises";
import type { SourceFile } from "../model/graph.js";
import type { Supervision } from "../model/job.js";
import { paced } from "../model/paced.js";
import { sizedBatcher } from "../model/sized-batches.js";
import { createFacts, createTexts, replaceFacts, type StoredContent } from "../store/graph/texts.js";
import type { WriteQueue } from "../store/graph/write-queue.js";
import { factsId } from "../store/ids.js";
import { codeHashes } from "./code-hashes.js";
import { wasGivenUp } from "./extract.js";
import type { FileFacts } from "./facts.js";
import { unpackFacts } from "./packing/unpack.js";
import type { ParsePool } from "./parse-pool.js";
import type { ResolverInput } from "./resolve/input.js";
import { isCode, resolverInput } from "./resolver-input.js";

const charactersPerTransaction = 1_000_000;
/** A running Neo4j answers sooner than this. */
const patienceMs = 500;

export interface Gathering extends Supervision {
  readonly repository: string;
  readonly pool: ParsePool;
  readonly queue: WriteQueue;
  /** Settles with Neo4j's first answer. */
  readonly reached: Promise<unknown>;
  /** Settles once the repository may be written to. */
  readonly stored: Promise<StoredContent>;
}

export interface Gathered {
  readonly inputs: readonly ResolverInput[];
  readonly parsedCount: number;
}

/** Gives the resolver's input. Only code without stored facts is parsed, and new text and facts are queued. */
export async function gatherInputs(gathering: Gathering, files: readonly SourceFile[]): Promise<Gathered> {
  const { repository, pool, queue, signal, report } = gathering;
  const code = files.filter(isCode);
  const parsedAhead = await parseWhileWaiting(gathering, code);
  const stored = await gathering.stored;
  queueNewTexts(gathering, stored, files);

  const idOf = (file: SourceFile): string => factsId(repository, file, codeHashes.extractor);
  const facts = new Map<SourceFile, FileFacts>();
  const batcher = sizedBatcher<[string, string]>(charactersPerTransaction, (batch) =>
    queue.add((transaction) => createFacts(transaction, repository, batch)),
  );
  let parsedCount = 0;
  function addParsed(file: SourceFile, packed: string): void {
    parsedCount++;
    const id = idOf(file);
    if (stored.factsById.has(id)) queue.add((transaction) => replaceFacts(transaction, id, packed));
    else batcher.add([id, packed], packed.length);
    facts.set(file, unpackFacts(packed));
    report({ stage: "parsing", done: facts.size, total: code.length });
  }

  const unparsed: SourceFile[] = [];
  for await (const file of paced(code, signal)) {
    const [packed, early] = [stored.factsById.get(idOf(file)), parsedAhead.get(file)];
    const known = packed === undefined ? undefined : unpackFacts(packed);
    if (known !== undefined && !wasGivenUp(known)) facts.set(file, known);
    else if (early !== undefined) addParsed(file, early);
    else unparsed.push(file);
  }
  await pool.parse(unparsed, signal, addParsed);
  batcher.flush();
  return { inputs: files.map((file) => resolverInput(file, facts.get(file))), parsedCount };
}

/** Puts the seconds that Neo4j takes to start to use, and stops as soon as it answers. */
async function parseWhileWaiting(
  { pool, reached, stored, signal, report }: Gathering,
  code: readonly SourceFile[],
): Promise<Map<SourceFile, string>> {
  const answered = new AbortController();
  // The race also keeps a refusal in `stored` from counting as unhandled before the caller awaits it.
  void Promise.race([reached, stored])
    .catch(() => undefined)
    .then(() => answered.abort());
  const stop = AbortSignal.any([signal, answered.signal]);
  const parsed = new Map<SourceFile, string>();
  try {
    await sleep(patienceMs, undefined, { signal: stop });
    await pool.parse(code, stop, (file, packed) =>
      report({ stage: "parsing", done: parsed.set(file, packed).size, total: code.length }),
    );
  } catch (error) {
    if (!answered.signal.aborted) throw error;
  }
  return parsed;
}

function queueNewTexts({ repository, queue }: Gathering, stored: StoredContent, files: readonly SourceFile[]): void {
  const batcher = sizedBatcher<SourceFile>(charactersPerTransaction, (batch) =>
    queue.add((transaction) => createTexts(transaction, repository, batch)),
  );
  for (const [hash, file] of new Map(files.map((file) => [file.hash, file]))) {
    if (!stored.textHashes.has(hash)) batcher.add(file, file.text.length);
  }
  batcher.flush();
}
