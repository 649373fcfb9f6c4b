import { uniqueName } from "./database.js";
import { ingestFolder } from "./ingested.js";

const particular = ["id", "repository", "name", "factsId", "ingestedAt"];

/** All that Neo4j holds of a repository's graph and text, read without the product, less what depends on its name. */
export async function storedGraph(database, repository) {
  const rows = await database.read(
    `MATCH (n:(Repository|File|Symbol|Text|Facts)&Repotutor {repository: $repository})
     RETURN labels(n) AS labels, properties(n) AS properties,
       [(n)-[r]->(m:File|Symbol) | [type(r), m.key, properties(r)]] AS edges`,
    { repository },
  );
  const sorted = (object) => Object.entries(object).sort(([a], [b]) => a.localeCompare(b));
  return rows
    .map(({ labels, properties, edges }) => {
      const isKept = ([name]) => !particular.includes(name) || (name === "name" && labels.includes("Symbol"));
      const outgoing = edges.map(([type, to, details]) => JSON.stringify([type, to, sorted(details)]));
      return JSON.stringify([labels.toSorted(), sorted(properties).filter(isKept), outgoing.toSorted()]);
    })
    .sort();
}

/** What a first ingest of the folder stores. */
export async function cleanGraph(database, folder) {
  return storedGraph(database, (await ingestFolder(database, uniqueName(), folder)).name);
}
