import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "@jest/globals";
import { loadCodebase } from "../../ingest/codebase.js";
import { nodeId } from "../../store/ids.js";
import { repotutor } from "../support/command.js";
import { uniqueName, useDatabase } from "../support/database.js";
import { folderWith, writeFiles } from "../support/folder.js";
import { ingestFolder } from "../support/ingested.js";
import { cleanGraph, storedGraph } from "../support/stored-graph.js";

const { database } = useDatabase();

/** More symbols than one batch holds, with calls that `step` changes in every file. */
function library(step) {
  const functions = Array.from({ length: 250 }, (_, index) => `def f${index}(): f${(index + step) % 250}()\n`);
  return Object.fromEntries(Array.from({ length: 10 }, (_, file) => [`m${file}.py`, functions.join("")]));
}

async function kill(command) {
  command.kill("SIGKILL");
  await command;
}

async function killAtStage(name, folder, stage) {
  const command = repotutor(["ingest", folder, "--name", name]);
  for await (const line of command.iterable({ from: "stderr" })) {
    if (line.startsWith(stage)) command.kill("SIGKILL");
  }
  await command;
}

/** Holds the id of a file's node, so that the command stops in the midst of a transaction, and kills it there. */
async function killWhileCreating(name, folder, path) {
  await database.transaction(async (transaction) => {
    const id = nodeId(name, path);
    await transaction.run("CREATE (:Repotutor {id: $id})", { id });
    const command = repotutor(["ingest", folder, "--name", name]);
    const blocked = `SHOW TRANSACTIONS YIELD status, parameters
      WHERE status STARTS WITH 'Blocked' AND parameters.repository = $name RETURN status`;
    while (command.exitCode === null && (await database.read(blocked, { name })).length === 0) await sleep(50);
    await kill(command);
    await transaction.run("MATCH (n:Repotutor {id: $id}) DELETE n", { id });
  });
}

async function contentOf(name) {
  const codebase = await loadCodebase(database, name);
  const { repository, files, symbols, edges } = codebase;
  return JSON.stringify([repository.revision, files, symbols, edges, files.map(({ path }) => codebase.text(path))]);
}

test("a killed re-ingest leaves the earlier graph whole, and the next one finishes", async () => {
  const [name, folder] = [uniqueName(), folderWith(library(1))];
  await ingestFolder(database, name, folder);
  const before = await contentOf(name);
  writeFiles(folder, { ...library(2), "new.py": "import m0\n" });

  await killAtStage(name, folder, "parsing");
  expect(await contentOf(name)).toBe(before);
  await killWhileCreating(name, folder, "new.py");
  expect(await contentOf(name)).toBe(before);
  await killAtStage(name, folder, "writing");
  const afterLastKill = await contentOf(name);

  expect(await repotutor(["ingest", folder, "--name", name])).toMatchObject({ exitCode: 0 });
  expect([before, await contentOf(name)]).toContain(afterLastKill);
  expect(await storedGraph(database, name)).toEqual(await cleanGraph(database, folder));
});

test("a killed first ingest is never ready, and the next one finishes it without parsing again", async () => {
  const [name, folder] = [uniqueName(), folderWith(library(1))];
  await killAtStage(name, folder, "parsing");
  await expect(loadCodebase(database, name)).rejects.toThrow("incomplete");
  await killWhileCreating(name, folder, "m9.py");
  await expect(loadCodebase(database, name)).rejects.toThrow("incomplete");

  const { stdout } = await repotutor(["ingest", folder, "--name", name, "--json"]);
  expect(JSON.parse(stdout)).toMatchObject({ parsedCount: 0 });
  expect(await storedGraph(database, name)).toEqual(await cleanGraph(database, folder));
});
