import { beforeAll, expect, test } from "@jest/globals";
import { evaluate } from "../../evaluation/evaluate.js";
import { toolchainOf } from "../../jobs/config.js";
import { evaluationSettings } from "../../model/settings/evaluation.js";
import { readAnswers } from "../../store/evaluations.js";
import { storedSamples, synthesized } from "../support/datasets.js";
import { unsupervised, useDatabase } from "../support/database.js";
import { answers, jsonLines, task } from "../support/evaluation.js";
import { ingested } from "../support/ingested.js";
import { startModelServer } from "../support/model-server.js";
import { shop } from "../support/shop.js";

const { database, config } = useDatabase();
let codebase, dataset, samples;
beforeAll(async () => {
  codebase = await ingested(database, shop);
  ({ dataset } = await synthesized(database, codebase, undefined, {
    kinds: ["single_hop", "architecture"],
    testShare: 0.5,
  }));
  samples = (await storedSamples(database, dataset)).filter(({ verdict }) => verdict === "kept");
});

function evaluated(fields, settings = {}) {
  const request = {
    repository: codebase.repository.name,
    models: [],
    answers: [],
    tasks: { dataset, untrained: false },
    ...fields,
  };
  return evaluate(
    database,
    { ...request, settings: evaluationSettings.parse(settings) },
    toolchainOf(config),
    unsupervised,
  );
}

async function served(name, script) {
  const server = await startModelServer(script);
  return { server, name, settings: server.teaching().teacher };
}
const named = ({ name, settings }) => ({ name, settings });
const valuesOf = ({ measures }) =>
  Object.fromEntries(Object.entries(measures).map(([name, { value }]) => [name, value]));

test("recorded answers are run against the tests, and a task that its reference fails is left out", async () => {
  const file = jsonLines([task, { ...task, id: "broken", tests: "assert gross(10) == 0" }]);
  const recorded = jsonLines([
    ...Object.values(answers).map((answer) => ({ id: task.id, answer })),
    { id: "broken", answer: "" },
  ]);
  const { scores, leftOut, evaluation } = await evaluated({ tasks: { file }, answers: [recorded] }, { k: [1, 8] });

  expect(valuesOf(scores[0])).toMatchObject({ "pass@1": 3 / 8, "pass@8": 1, invented: 1 / 8, unanswered: 1 / 8 });
  expect(leftOut).toMatchObject([{ task: "broken", reason: "its reference solution does not pass here" }]);
  const marks = {};
  for await (const answer of readAnswers(database, evaluation)) marks[Object.keys(answers)[answer.ordinal]] = answer;
  expect(marks).toMatchObject({
    right: { passed: true, avoided: false, reasoning: expect.stringContaining("return 0") },
    unfenced: { passed: true },
    alone: { passed: true, avoided: true },
    wrong: { compiled: true, passed: false, invented: false },
    invented: { passed: false, invented: true, avoided: false, detail: expect.stringContaining("add_tax") },
    foreign: { passed: false, lacked: "no_such_package" },
    broken: { compiled: false, passed: false },
    prose: { passed: false, unanswered: true, avoided: false },
  });
});

test("two models under one name are kept apart, and compared on held-out relations", async () => {
  const base = await served("base", () => "Yes.");
  const tuned = await served(
    "tuned",
    ({ prompt }) =>
      samples.map(({ content }) => JSON.parse(content)).find((chat) => prompt.startsWith(chat.prompt)).answer,
  );
  const { scores } = await evaluated({ models: [base, tuned].map(named) }, { suites: ["relations"] });

  expect(scores.map(valuesOf)).toMatchObject([
    { recalled: 1, denied: 0 },
    { recalled: 1, denied: 1, unanswered: 0 },
  ]);
  expect(scores[1].measures.denied.change.value).toBe(1);
  const trained = samples
    .filter(({ split }) => split === "train")
    .flatMap(({ content }) => JSON.parse(content).prompt ?? []);
  expect(base.server.requests.filter(({ prompt }) => trained.some((seen) => prompt.startsWith(seen)))).toEqual([]);
});

test("a later run asks only for what got no reply, unless the weights are new", async () => {
  const model = await served("model", ({ index }) =>
    index === 1 ? { status: 400, body: { error: "bad luck" } } : "No.",
  );
  const run = (fields = {}) => evaluated({ models: [named(model)], ...fields }, { suites: ["relations"], limit: 3 });

  const first = await run();
  expect(first.scores[0].answers).toBe(2);
  expect(first.notes.join()).toMatch(/no reply.*bad luck.*only 2 of the 3/);
  const second = await run();
  expect(second).toMatchObject({ evaluation: first.evaluation, scores: [{ answers: 3 }], notes: [] });
  expect(second.usage).toMatchObject([{ requests: 1, cachedReplies: 2 }]);
  expect((await run({ checkpoint: "epoch 2" })).usage).toMatchObject([{ requests: 3, cachedReplies: 0 }]);
});

test("a repository that was not trained on gives all of its modules, and the real ones are sound", async () => {
  const rows = samples.filter(({ folder }) => folder === "architecture_sft");
  const recorded = jsonLines(rows.map(({ rowId, content }) => ({ id: rowId, answer: JSON.parse(content).answer })));
  const { scores } = await evaluated({ tasks: { dataset, untrained: true }, answers: [recorded] });
  expect(scores).toMatchObject([{ suite: "modules", tasks: rows.length, measures: { sound: { value: 1 } } }]);
});

test("an answer to no task, and a k above the recorded answers, are refused", async () => {
  const tasks = { file: jsonLines([task]) };
  const recorded = (id) => [jsonLines([{ id, answer: "" }])];
  await expect(evaluated({ tasks, answers: recorded("other") })).rejects.toThrow(/:1: No task of .* the id "other"/);
  await expect(evaluated({ tasks, answers: recorded(task.id) }, { k: [2] })).rejects.toThrow("Choose a smaller k");
});
