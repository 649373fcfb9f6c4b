import { UserError } from "../../model/errors.js";
import type { Repository } from "../../model/repository.js";
import { didYouMean } from "../../model/suggest.js";
import type { Database, Transaction } from "../database.js";
import { repositoryId } from "../ids.js";
import { unlessEmpty } from "./rows.js";

/** A repository whose first ingest, or whose deletion, has begun and not ended. */
export interface UnfinishedRepository {
  readonly name: string;
  readonly origin: string;
  readonly ready: false;
}

export type StoredRepository = (Repository & { readonly ready: true }) | UnfinishedRepository;

interface RepositoryProperties extends Omit<Repository, "skipped"> {
  readonly ready: boolean;
  readonly skippedPaths?: readonly string[];
  readonly skippedReasons?: readonly string[];
}

export async function listRepositories(database: Database): Promise<StoredRepository[]> {
  const rows = await database.read<{ properties: RepositoryProperties }>(
    "MATCH (r:Repository:Repotutor) RETURN properties(r) AS properties ORDER BY r.name",
  );
  return rows.map(({ properties }) => toRepository(properties));
}

export async function findRepository(database: Database, name: string): Promise<StoredRepository | undefined> {
  const [row] = await database.read<{ properties: RepositoryProperties }>(
    "MATCH (r:Repotutor {id: $id}) RETURN properties(r) AS properties",
    { id: repositoryId(name) },
  );
  return row && toRepository(row.properties);
}

/** Holds off any other change to the repository's graph until the transaction ends. */
export async function lockRepository(transaction: Transaction, name: string): Promise<StoredRepository | undefined> {
  const [row] = await transaction.run<{ properties: RepositoryProperties }>(
    "MATCH (r:Repotutor {id: $id}) SET r.lock = true REMOVE r.lock RETURN properties(r) AS properties",
    { id: repositoryId(name) },
  );
  return row && toRepository(row.properties);
}

/** Says why nothing can be made from the repository `name`. */
export async function unusableRepository(database: Database, name: string): Promise<UserError> {
  const names = (await listRepositories(database)).map((repository) => repository.name);
  return names.includes(name)
    ? new UserError("CONFLICT", `The repository "${name}" is incomplete. Wait for its ingest, or ingest it again.`)
    : new UserError("NOT_FOUND", `No repository is named "${name}".${didYouMean(name, names) || " Ingest it first."}`);
}

export function markUnfinished(transaction: Transaction, name: string, origin: string): Promise<void> {
  return setProperties(transaction, name, { origin, ready: false });
}

export function markReady(transaction: Transaction, { skipped, ...repository }: Repository): Promise<void> {
  return setProperties(transaction, repository.name, {
    ...repository,
    ready: true,
    commit: repository.commit ?? null,
    licence: repository.licence ?? null,
    fileCount: BigInt(repository.fileCount),
    symbolCount: BigInt(repository.symbolCount),
    edgeCount: BigInt(repository.edgeCount),
    skippedPaths: unlessEmpty(skipped.map(({ path }) => path)) ?? null,
    skippedReasons: unlessEmpty(skipped.map(({ reason }) => reason)) ?? null,
  });
}

async function setProperties(transaction: Transaction, name: string, properties: object): Promise<void> {
  await transaction.run("MERGE (r:Repotutor {id: $id}) SET r:Repository, r += $properties", {
    id: repositoryId(name),
    properties: { ...properties, name, repository: name },
  });
}

function toRepository(properties: RepositoryProperties): StoredRepository {
  const { name, origin, ready, commit, licence, revision, ingestedAt, fileCount, symbolCount, edgeCount } = properties;
  if (!ready) return { name, origin, ready };
  const { skippedPaths = [], skippedReasons = [] } = properties;
  const skipped = skippedPaths.map((path, index) => ({ path, reason: skippedReasons[index] ?? "" }));
  return { name, origin, ready, commit, licence, revision, ingestedAt, fileCount, symbolCount, edgeCount, skipped };
}
