import { symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "@jest/globals";
import { evaluateOperation } from "../../jobs/operations/evaluate.js";
import { runJob } from "../../jobs/runner.js";
import { useApi } from "../support/api.js";
import { unsupervised, useDatabase } from "../support/database.js";
import { answers, jsonLines, task } from "../support/evaluation.js";
import { ingested } from "../support/ingested.js";
import { startModelServer } from "../support/model-server.js";
import { shop } from "../support/shop.js";

const { connection, database, config } = useDatabase();
const tasks = jsonLines([{ ...task, tests: undefined }]);
const outside = jsonLines([{ id: task.id, answer: "" }]);
let name;
const api = useApi(connection, async () => {
  ({ name } = (await ingested(database, shop)).repository);
  const { baseUrl } = await startModelServer(() => answers.invented);
  symlinkSync(outside, join(dirname(tasks), "link.jsonl"));
  return { teachers: { offered: { model: "m", baseUrl } }, server: { sourceRoots: [dirname(tasks)] } };
});
const call = (fields) => `evaluateModel(input: { name: "${name}", ${fields} })`;

test("an offered model is scored, and its answers can be queried", async () => {
  const { result } = await api.complete(call('tasks: "lines.jsonl", models: ["offered"]'));
  expect(result.scores).toMatchObject([{ suite: "untested", model: "offered", measures: { invented: { value: 1 } } }]);
  const { evaluations } = await api.query(
    `{ evaluations(where: { id: { eq: "${result.evaluation}" } }, limit: 1) {
       report answers(where: { invented: { eq: true } }) { task text passed } } }`,
  );
  expect(evaluations).toMatchObject([
    { report: { scores: result.scores }, answers: [{ task: task.id, text: answers.invented, passed: null }] },
  ]);
});

test("a second job asks the model again, unless both name the same weights", async () => {
  const requests = async (more = "") =>
    (await api.complete(call(`tasks: "lines.jsonl", models: ["offered"] ${more}`))).result.usage[0].requests;
  const named = 'checkpoint: "epoch 1"';
  expect([await requests(), await requests(), await requests(named), await requests(named)]).toEqual([1, 1, 1, 0]);
});

test.each([
  ['tasks: "lines.jsonl", models: ["other"]', "NOT_FOUND"],
  ['tasks: "lines.jsonl"', "INVALID_INPUT"],
  ['tasks: "lines.jsonl", answers: ["link.jsonl"]', "FORBIDDEN"],
  ['tasks: "../other.jsonl", models: ["offered"]', "FORBIDDEN"],
])("%s is refused as %s", async (fields, code) => {
  expect(await api.mutate(call(fields))).toMatchObject({ job: null, userErrors: [{ code }] });
});

test("a caller cannot resume the operator's own job on a file outside the roots", async () => {
  const request = {
    repository: name,
    tasks: { file: tasks },
    models: [],
    answers: [outside],
    settings: { ...config.evaluation, k: [2] },
  };
  await expect(runJob({ database, config }, evaluateOperation, request, unsupervised)).rejects.toThrow("smaller k");
  const { jobs } = await api.query(
    `{ jobs(where: { repositoryName: { eq: "${name}" }, state: { eq: failed } }) { id } }`,
  );
  expect((await api.mutate(`resumeJob(id: "${jobs[0].id}")`)).userErrors).toMatchObject([{ code: "FORBIDDEN" }]);
});
