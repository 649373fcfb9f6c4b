import type { Database, Transaction } from "../database.js";
import { textId } from "../ids.js";

/** The stored texts with these hashes, by hash. One that is no longer stored is left out. */
export async function readTexts(
  database: Database,
  repository: string,
  hashes: Iterable<string>,
): Promise<Map<string, string>> {
  const ids = Array.from(new Set(hashes), (hash) => textId(repository, hash));
  return byHash(await database.read("UNWIND $ids AS id MATCH (n:Repotutor {id: id}) " + returnText, { ids }));
}

export async function readAllTexts(transaction: Transaction, repository: string): Promise<Map<string, string>> {
  return byHash(
    await transaction.run("MATCH (n:Text:Repotutor {repository: $repository}) " + returnText, { repository }),
  );
}

const returnText = "RETURN n.hash AS hash, n.text AS text";

function byHash(rows: readonly { hash: string; text: string }[]): Map<string, string> {
  return new Map(rows.map(({ hash, text }) => [hash, text]));
}

/** Each file's facts as JSON, by id. */
export async function readAllFacts(transaction: Transaction, repository: string): Promise<Map<string, string>> {
  const rows = await transaction.run<{ id: string; json: string }>(
    "MATCH (n:Facts:Repotutor {repository: $repository}) RETURN n.id AS id, n.json AS json",
    { repository },
  );
  return new Map(rows.map(({ id, json }) => [id, json]));
}

export async function readTextHashes(transaction: Transaction, repository: string): Promise<Set<string>> {
  const [row] = await transaction.run<{ hashes: string[] }>(
    "MATCH (n:Text:Repotutor {repository: $repository}) RETURN collect(n.hash) AS hashes",
    { repository },
  );
  return new Set(row?.hashes);
}

export interface NewContent {
  readonly texts: readonly { readonly hash: string; readonly text: string }[];
  readonly facts: readonly { readonly id: string; readonly json: string }[];
}

export async function writeContent(transaction: Transaction, repository: string, content: NewContent): Promise<void> {
  await transaction.run(
    `FOREACH (row IN $texts | CREATE (:Text:Repotutor {id: row[0], repository: $repository, hash: row[1], text: row[2]}))
     FOREACH (row IN $facts | CREATE (:Facts:Repotutor {id: row[0], repository: $repository, json: row[1]}))`,
    {
      repository,
      texts: content.texts.map(({ hash, text }) => [textId(repository, hash), hash, text]),
      facts: content.facts.map(({ id, json }) => [id, json]),
    },
  );
}

/** Removes the text and facts that no file has and no dataset keeps. No ingest of the repository may be running. */
export async function deleteUnusedTexts(database: Database, repository: string): Promise<void> {
  await database.write(
    `MATCH (file:File:Repotutor {repository: $repository}) WITH collect(file.hash) + collect(file.factsId) AS used
     MATCH (n:(Text|Facts)&Repotutor {repository: $repository})
     WHERE NOT coalesce(n.hash, n.id) IN used AND NOT (n)<-[:KEEPS]-()
     DETACH DELETE n`,
    { repository },
  );
}
