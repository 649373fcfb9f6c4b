import { compareText, sum } from "../model/collections.js";
import { UserError } from "../model/errors.js";
import type { SkippedPath } from "../model/graph.js";
import { digest } from "../model/hash.js";
import type { Supervision } from "../model/job.js";
import { paced } from "../model/paced.js";
import type { Repository } from "../model/repository.js";
import type { IngestSettings } from "../model/settings/ingest.js";
import type { Database } from "../store/database.js";
import { clearRepository } from "../store/graph/delete.js";
import { findRepository, markReady, markUnfinished, type StoredRepository } from "../store/graph/repositories.js";
import type { StoredPart } from "../store/graph/rows.js";
import { deleteUnusedTexts, readStoredContent } from "../store/graph/texts.js";
import { differenceWriter } from "../store/graph/write-difference.js";
import { firstGraphWriter } from "../store/graph/write-first.js";
import { withWriteQueues } from "../store/graph/write-queue.js";
import { factsId } from "../store/ids.js";
import { codeHashes } from "./code-hashes.js";
import { type Gathered, type Gathering, gatherInputs } from "./gather.js";
import { withParsePool } from "./parse-pool.js";
import { readSource, type SourceContent } from "./read-source.js";
import { graphParts } from "./resolve/graph.js";
import type { ResolverInput } from "./resolve/input.js";
import { createResolver } from "./resolve/resolver.js";
import { isCode } from "./resolver-input.js";
import type { Source } from "./sources/source.js";

export interface IngestRequest {
  readonly name: string;
  readonly source: Source;
  readonly settings: IngestSettings;
}

export interface IngestResult extends Repository {
  /** How many files were parsed. The rest had stored facts, or are not code. */
  readonly parsedCount: number;
}

/** Stores a repository's graph, or brings it up to date. No other job of the repository may be running. */
export async function ingestRepository(
  database: Database,
  request: IngestRequest,
  supervision: Supervision,
): Promise<IngestResult> {
  const { name, source } = request;
  const { signal, report } = supervision;
  return withWriteQueues(database, signal, async (queues) => {
    const { earlier, commit, licence, skipped, inputs, parsedCount } = await withParsePool((pool) =>
      readAndParse(database, request, { ...supervision, repository: name, pool, queue: queues.open() }),
    );
    const writer = earlier?.ready ? differenceWriter(name, queues, signal) : firstGraphWriter(name, queues);
    const parts = await resolveParts(name, inputs, supervision, writer.add);
    const repository: Repository = {
      name,
      origin: source.origin,
      commit,
      licence,
      revision: digest(parts.map(({ file }) => file.graphHash).join()),
      ingestedAt: new Date().toISOString(),
      fileCount: parts.length,
      symbolCount: sum(parts, ({ symbols }) => symbols.length),
      edgeCount: sum(parts, ({ edges }) => edges.length),
      skipped: [...skipped, ...inputs.flatMap(partlyRead)].sort((a, b) => compareText(a.path, b.path)),
    };

    report({ stage: "writing", done: 0 });
    await writer.commit((transaction) => markReady(transaction, repository));
    if (earlier !== undefined) await deleteUnusedTexts(database, name);
    return { ...repository, parsedCount };
  });
}

/** Asks Neo4j while the files are being read, and writes nothing until they have proved fit. */
async function readAndParse(
  database: Database,
  { name, source, settings }: IngestRequest,
  context: Omit<Gathering, "reached" | "stored">,
): Promise<SourceContent & Gathered & { earlier?: StoredRepository }> {
  const earlier = findRepository(database, name);
  const lookUp = Promise.all([earlier, readStoredContent(database, name)]);
  // A failed look-up is reported below, unless the source fails first.
  lookUp.catch(() => undefined);
  const isNew = earlier.then((found) => found === undefined).catch(() => false);
  const content = await readSource(source, settings, context, (bytes) => {
    void isNew.then((allWillBeParsed) => allWillBeParsed && context.pool.prepare(bytes));
  });

  const stored = lookUp.then(async ([found, storedContent]) => {
    if (found?.ready && found.origin !== source.origin) throw nameTaken(found);
    if (!found?.ready) await database.transaction((transaction) => markUnfinished(transaction, name, source.origin));
    if (found?.ready === false) await clearRepository(database, name, ["Text", "Facts"], context);
    return storedContent;
  });
  const gathered = await gatherInputs({ ...context, reached: earlier, stored }, content.files);
  return { ...content, ...gathered, earlier: await earlier };
}

async function resolveParts(
  repository: string,
  inputs: readonly ResolverInput[],
  { signal, report }: Supervision,
  onPart: (part: StoredPart) => void,
): Promise<StoredPart[]> {
  const parts: StoredPart[] = [];
  for await (const resolved of paced(graphParts(await createResolver(inputs)), signal)) {
    const file = {
      ...resolved.file,
      factsId: isCode(resolved.file) ? factsId(repository, resolved.file, codeHashes.extractor) : undefined,
      graphHash: digest(codeHashes.extractor, JSON.stringify(resolved)),
    };
    const part = { ...resolved, file };
    onPart(part);
    report({ stage: "resolving", done: parts.push(part), total: inputs.length });
  }
  return parts;
}

function partlyRead({ path, facts }: ResolverInput): SkippedPath[] {
  const [first, ...others] = facts?.diagnostics ?? [];
  if (first === undefined) return [];
  const more = others.length > 0 ? ` (and ${others.length} more)` : "";
  return [{ path, reason: `read in part: line ${first.line}: ${first.message}${more}` }];
}

function nameTaken({ name, origin }: Repository): UserError {
  return new UserError(
    "CONFLICT",
    `The name "${name}" belongs to ${origin}. Choose another name, or delete that repository first.`,
    ["name"],
  );
}
