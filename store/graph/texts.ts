import type { Database } from "../database.js";
import { textId } from "../ids.js";

/** The stored texts with these hashes, by hash. One that is no longer stored is left out. */
export async function readTexts(
  database: Database,
  repository: string,
  hashes: Iterable<string>,
): Promise<Map<string, string>> {
  const rows = await database.read<{ hash: string; text: string }>(
    "UNWIND $ids AS id MATCH (n:Repotutor {id: id}) RETURN n.hash AS hash, n.text AS text",
    { ids: Array.from(new Set(hashes), (hash) => textId(repository, hash)) },
  );
  return new Map(rows.map(({ hash, text }) => [hash, text]));
}

/** Removes each text that no file has and no dataset keeps. The caller holds the repository's lock. */
export async function deleteUnusedTexts(database: Database, repository: string): Promise<void> {
  await database.write(
    `MATCH (file:File:Repotutor {repository: $repository}) WITH collect(file.hash) AS used
     MATCH (text:Text:Repotutor {repository: $repository}) WHERE NOT text.hash IN used AND NOT (text)<-[:KEEPS]-()
     DELETE text`,
    { repository },
  );
}
