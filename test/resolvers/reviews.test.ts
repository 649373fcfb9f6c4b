import { expect, test } from "@jest/globals";
import { shop, useApi } from "../support/api.js";
import { repotutor } from "../support/command.js";
import { uniqueName, useDatabase } from "../support/database.js";
import { chatDraft, scriptedKind, storedSamples, synthesized } from "../support/datasets.js";
import { folderWith, writeFiles } from "../support/folder.js";
import { ingested } from "../support/ingested.js";
import { startModelServer } from "../support/model-server.js";

const { connection, database } = useDatabase();
const folder = folderWith(shop);
const api = useApi(connection, { server: { sourceRoots: [folder] } });

async function review(id, decision) {
  const call = `reviewSample(id: "${id}", decision: ${decision}) { sample { review } userErrors { code } }`;
  return (await api.query(`mutation { ${call} }`)).reviewSample;
}

test("a re-ingest marks samples stale, a refresh replaces them, and reviews go only when confirmed", async () => {
  const name = uniqueName();
  const ingest = () => api.complete(`ingestRepository(input: {source: "${folder}", name: "${name}"})`);
  const datasets = async () => {
    const fields = "id staleCount samples(where: {review: {eq: rejected}}) { id stale }";
    return (await api.query(`{ datasets(where: {repositoryName: {eq: "${name}"}}) { ${fields} } }`)).datasets;
  };
  await ingest();
  const { id } = (await api.complete(`synthesizeDataset(input: {repository: "${name}", kinds: [single_hop]})`)).dataset;
  const sample = (await storedSamples(database, id)).find(({ files }) =>
    files.every((path) => path === "shop/files.py"),
  );
  expect(await review(sample.id, "rejected")).toEqual({ sample: { review: "rejected" }, userErrors: [] });

  for (const refresh of [() => api.complete(`refreshDataset(id: "${id}")`), () => repotutor(["refresh", name])]) {
    writeFiles(folder, { "shop/tax.py": `${shop["shop/tax.py"]}# ${uniqueName()}\n` });
    await ingest();
    expect((await datasets())[0].staleCount).toBeGreaterThan(0);
    await refresh();
    expect(await datasets()).toEqual([{ id, staleCount: 0, samples: [{ id: sample.id, stale: false }] }]);
  }

  await api.complete(`deleteDataset(id: "${id}")`);
  expect((await api.mutate(`deleteRepository(name: "${name}")`)).userErrors[0].message).toMatch(
    /reviews: 1\).*Confirm/,
  );
  await api.complete(`deleteRepository(name: "${name}", confirmed: true)`);
  expect(await database.read("MATCH (r:Review:Repotutor {repository: $name}) RETURN r", { name })).toEqual([]);
});

test("a caller reviews only kept samples, and refreshes only with a teacher on offer", async () => {
  const teaching = (await startModelServer(() => "Unused.")).teaching();
  const kind = scriptedKind(2, () => [chatDraft("Q")]);
  const { dataset } = await synthesized(database, await ingested(database, shop), [kind], { teaching });
  const [, duplicate] = await storedSamples(database, dataset);
  expect(await review(duplicate.id, "accepted")).toEqual({ sample: null, userErrors: [{ code: "CONFLICT" }] });
  expect(await review(dataset, "accepted")).toEqual({ sample: null, userErrors: [{ code: "NOT_FOUND" }] });
  expect((await api.mutate(`refreshDataset(id: "${dataset}")`)).userErrors).toMatchObject([{ code: "FORBIDDEN" }]);
});
