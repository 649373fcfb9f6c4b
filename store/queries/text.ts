import { getOrCreate, groupBy, unique } from "../../model/collections.js";
import type { Location } from "../../model/graph.js";
import type { Database } from "../database.js";
import { readTexts } from "../graph/texts.js";
import { nodeId } from "../ids.js";

export interface FileName {
  readonly repositoryName: string;
  readonly path: string;
}

/** The text of each file, in the order asked. One that is no longer stored has none. */
export async function readFileTexts(database: Database, files: readonly FileName[]): Promise<(string | undefined)[]> {
  const ids = files.map(({ repositoryName, path }) => nodeId(repositoryName, path));
  const rows = await database.read<{ id: string; repository: string; hash: string }>(
    "UNWIND $ids AS id MATCH (file:Repotutor {id: id}) RETURN id, file.repository AS repository, file.hash AS hash",
    { ids: unique(ids) },
  );
  const textsById = new Map<string, string | undefined>();
  for (const [repository, stored] of groupBy(rows, (row) => row.repository)) {
    const hashes = stored.map(({ hash }) => hash);
    const texts = await readTexts(database, repository, hashes);
    for (const { id, hash } of stored) textsById.set(id, texts.get(hash));
  }
  return ids.map((id) => textsById.get(id));
}

export async function readExcerpts(
  database: Database,
  locations: readonly (FileName & Location)[],
): Promise<(string | undefined)[]> {
  const texts = await readFileTexts(database, locations);
  const lines = new Map<string, string[]>();
  return locations.map(({ startLine, endLine }, index) => {
    const text = texts[index];
    if (text === undefined) return undefined;
    return getOrCreate(lines, text, () => text.split("\n"))
      .slice(startLine - 1, endLine)
      .join("\n");
  });
}
