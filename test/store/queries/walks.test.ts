import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { nodeId } from "../../../store/ids.js";
import { dependencyClosure } from "../../../store/queries/closure.js";
import { importPaths } from "../../../store/queries/import-paths.js";
import { uniqueName, useDatabase } from "../../support/database.js";

const { database } = useDatabase();
const files = ["a", "b", "c", "d", "e", "f"];
const graphs = fc.record(Object.fromEntries(files.map((file) => [file, fc.subarray(files)])));
const runs = { seed: 1, numRuns: 25 };

async function withStored(imports, work) {
  const repository = uniqueName("walk");
  const id = (path) => nodeId(repository, path);
  await database.write(
    `FOREACH (file IN $files | CREATE (:Repotutor:File {id: file.id, path: file.path, key: file.path, repository: $repository}))
     WITH 1 AS one UNWIND $edges AS edge
     MATCH (from:Repotutor {id: edge[0]}), (to:Repotutor {id: edge[1]}) CREATE (from)-[:IMPORTS]->(to)`,
    {
      repository,
      files: files.map((path) => ({ id: id(path), path })),
      edges: files.flatMap((from) => imports[from].map((to) => [id(from), id(to)])),
    },
  );
  await work(repository).finally(() =>
    database.write("MATCH (n:Repotutor {repository: $repository}) DETACH DELETE n", { repository }),
  );
}

test("importPaths gives the first paths of a recursive depth-first walk", async () => {
  const walks = fc.record({
    starts: fc.subarray(files),
    within: fc.option(fc.subarray(files, { minLength: 4 }), { nil: undefined }),
    maxDepth: fc.constant(4),
    fanOut: fc.integer({ min: 1, max: 4 }),
    limit: fc.integer({ min: 1, max: 12 }),
  });
  const property = fc.asyncProperty(graphs, walks, (imports, walk) => {
    const { starts, within = files, maxDepth, fanOut, limit } = walk;
    const extend = (path) => {
      const next = imports[path.at(-1)].filter((file) => within.includes(file) && !path.includes(file));
      if (path.length > maxDepth || next.length === 0) return [path];
      return next.slice(0, fanOut).flatMap((file) => extend([...path, file]));
    };
    const expected = starts.flatMap((start) => extend([start]).slice(0, limit));
    return withStored(imports, async (name) => expect(await importPaths(database, name, walk)).toEqual(expected));
  });
  await fc.assert(property, runs);
});

test("dependencyClosure gives what a breadth-first search does", async () => {
  const property = fc.asyncProperty(graphs, fc.subarray(files, { maxLength: 2 }), (imports, from) => {
    const depths = new Map(from.map((file) => [file, 0]));
    for (const [file, depth] of depths) {
      for (const next of imports[file]) if (depth < 2 && !depths.has(next)) depths.set(next, depth + 1);
    }
    const expected = [...depths].filter(([, depth]) => depth > 0).map(([key, depth]) => `${depth}${key}`);
    return withStored(imports, async (name) => {
      const found = await dependencyClosure(database, name, { from, edges: ["IMPORTS"], maxDepth: 2, limit: 10 });
      expect(found.map(({ depth, key }) => `${depth}${key}`)).toEqual(expected.sort());
    });
  });
  await fc.assert(property, runs);
});
