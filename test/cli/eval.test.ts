import { expect, test } from "@jest/globals";
import { repotutor } from "../support/command.js";
import { useDatabase } from "../support/database.js";
import { answers, jsonLines, task } from "../support/evaluation.js";
import { ingested } from "../support/ingested.js";
import { startModelServer } from "../support/model-server.js";
import { shop } from "../support/shop.js";

const { database } = useDatabase();

test("modes stand side by side, and the answers come back as a file that can be scored again", async () => {
  const { name } = (await ingested(database, shop)).repository;
  const { baseUrl } = await startModelServer(({ prompt }) =>
    prompt.includes("def with_tax") ? answers.right : answers.invented,
  );
  const command = ["eval", name, "--tasks", jsonLines([task])];

  const live = await repotutor([
    ...command,
    "--model",
    "m",
    "--base-url",
    baseUrl,
    "--modes",
    "alone,graph",
    "--k",
    "1,2",
  ]);
  expect(live.stdout).toMatch(/m \(alone\) +m \(graph\) +change\n/);
  expect(live.stdout).toMatch(/pass@2 +0\.0 \[0\.0, 79\.3\] +100\.0 \[20\.6, 100\.0\] +\+100\.0/);

  const printed = await repotutor(["answers", live.stdout.split(" ").at(-1)]);
  const lines = printed.stdout.split("\n").map((line) => JSON.parse(line));
  expect(lines.map(({ passed }) => passed)).toEqual([false, false, true, true]);
  const [{ scores }] = JSON.parse((await repotutor([...command, "--answers", jsonLines(lines), "--json"])).stdout);
  expect(scores.map(({ mode, measures }) => [mode, measures["pass@1"].value])).toEqual([
    ["alone", 0],
    ["graph", 1],
  ]);
});
