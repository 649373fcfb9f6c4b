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
import { findRepository, markReady, markUnfinished } from "../store/graph/repositories.js";
import type { StoredPart } from "../store/graph/rows.js";
import { deleteUnusedTexts, readStoredContent } from "../store/graph/texts.js";
import { differenceWriter } from "../store/graph/write-difference.js";
import { firstGraphWriter } from "../store/graph/write-first.js";
import { withWriteQueues } from "../store/graph/write-queue.js";
import { factsId } from "../store/ids.js";
import { EXTRACTOR_VERSION } from "./languages/index.js";
import { readSource } from "./read-source.js";
import { graphParts } from "./resolve/graph.js";
import type { ResolverInput } from "./resolve/input.js";
import { createResolver } from "./resolve/resolver.js";
import { isCode, resolverInput } from "./resolver-input.js";
import type { Source } from "./sources/source.js";
import { gatherFacts, queueNewTexts } from "./store-content.js";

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
  { name, source, settings }: IngestRequest,
  supervision: Supervision,
): Promise<IngestResult> {
  const { signal, report } = supervision;
  const [{ commit, files, skipped }, earlier, stored] = await Promise.all([
    readSource(source, settings, supervision),
    findRepository(database, name),
    readStoredContent(database, name),
  ]);
  if (earlier?.ready && earlier.origin !== source.origin) throw nameTaken(earlier);
  if (!earlier?.ready) await database.transaction((transaction) => markUnfinished(transaction, name, source.origin));
  if (earlier?.ready === false) await clearRepository(database, name, ["Text", "Facts"], supervision);

  const result = await withWriteQueues(database, signal, async (queues) => {
    const target = { repository: name, stored, queue: queues.open() };
    queueNewTexts(target, files);
    const { factsByPath, parsedCount } = await gatherFacts(target, files, supervision);
    const inputs = files.map((file) => resolverInput(file, factsByPath.get(file.path)));

    const writer = earlier?.ready ? differenceWriter(name, queues, signal) : firstGraphWriter(name, queues);
    const parts = await resolveParts(name, inputs, supervision, writer.add);
    const repository: Repository = {
      name,
      origin: source.origin,
      commit,
      revision: digest(parts.map(({ file }) => file.graphHash).join()),
      ingestedAt: new Date().toISOString(),
      fileCount: parts.length,
      symbolCount: sum(parts, ({ symbols }) => symbols.length),
      edgeCount: sum(parts, ({ edges }) => edges.length),
      skipped: [...skipped, ...inputs.flatMap(partlyRead)].sort((a, b) => compareText(a.path, b.path)),
    };

    report({ stage: "writing", done: 0 });
    await writer.commit((transaction) => markReady(transaction, repository));
    return { ...repository, parsedCount };
  });
  if (earlier !== undefined) await deleteUnusedTexts(database, name);
  return result;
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
      factsId: isCode(resolved.file) ? factsId(repository, resolved.file, EXTRACTOR_VERSION) : undefined,
      graphHash: digest(EXTRACTOR_VERSION, JSON.stringify(resolved)),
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
    `The name "${name}" belongs to ${origin}. Choose another with --name, or delete that repository first.`,
    ["name"],
  );
}
