import { expect, test } from "@jest/globals";
import { repotutor } from "../support/command.js";
import { uniqueName, useDatabase } from "../support/database.js";
import { folderWith } from "../support/folder.js";
import { ingested } from "../support/ingested.js";
import { storedGraph } from "../support/stored-graph.js";

const { database } = useDatabase();
const files = { "tax.py": "def rate(): ...\n", "main.py": "import tax\n\ndef run():\n    tax.rate()\n" };

test("what is ingested takes its folder's name, is listed, and has its edges printed", async () => {
  const name = uniqueName();
  const parent = folderWith(Object.fromEntries(Object.entries(files).map(([path, text]) => [`${name}/${path}`, text])));
  const ingest = await repotutor(["ingest", name], { cwd: parent });
  expect(ingest.stdout).toBe(`Stored "${name}": 2 files (2 parsed), 2 symbols, 2 edges.`);

  const [list, edges] = await Promise.all([repotutor(["list", "--json"]), repotutor(["edges", name])]);
  expect(JSON.parse(list.stdout)).toContainEqual(
    expect.objectContaining({ name, origin: `${parent}/${name}`, ready: true }),
  );
  expect(edges.stdout.split("\n").map((line) => JSON.parse(line))).toEqual([
    { kind: "IMPORTS", from: { path: "main.py" }, to: { path: "tax.py" } },
    {
      kind: "CALLS",
      from: { path: "main.py", name: "run", line: 3 },
      to: { path: "tax.py", name: "rate", line: 1 },
      site: 4,
    },
  ]);
});

test("a missing folder, a bad name and an unknown repository each get one line", async () => {
  const commands = [
    ["ingest", "no-such-folder"],
    ["ingest", folderWith(files), "--name", "two\nlines"],
    ["edges", uniqueName()],
    ["delete", uniqueName()],
  ];
  for (const result of await Promise.all(commands.map((command) => repotutor(command)))) {
    expect(result).toMatchObject({ exitCode: 1, stdout: "", stderr: expect.stringMatching(/^repotutor: .+\.$|\?$/) });
  }
});

test("delete asks before losing replies, then removes all of one repository and nothing else", async () => {
  const { name } = (await ingested(database, files)).repository;
  const neighbour = (await ingested(database, files)).repository.name;
  const neighbourBefore = await storedGraph(database, neighbour);
  await database.write(
    `CREATE (:Reply:Repotutor {id: $name + 'r', repository: $name}), (:File {repository: $name, path: 'foreign'}),
       (:Dataset:Repotutor {id: $name + 'd', repository: $name})-[:HAS_SAMPLE]->(:Sample:Repotutor {id: $name + 's', repository: $name})`,
    { name },
  );

  const refused = await repotutor(["delete", name]);
  expect(refused).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(/replies: 1.*--yes/) });
  expect(await repotutor(["delete", name, "--yes"])).toMatchObject({ exitCode: 0 });

  const ours = "MATCH (n:Repotutor {repository: $name}) RETURN n.kind AS kind";
  expect(await database.read(ours, { name })).toEqual([{ kind: "deleteRepository" }]);
  const foreign = "MATCH (n:File {repository: $name}) WITH n, n.path AS path DELETE n RETURN path";
  expect(await database.write(foreign, { name })).toEqual([{ path: "foreign" }]);
  expect(await storedGraph(database, neighbour)).toEqual(neighbourBefore);
});
