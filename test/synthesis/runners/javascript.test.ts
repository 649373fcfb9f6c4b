import { beforeAll, expect, test } from "@jest/globals";
import { splitBySyntax } from "../../../synthesis/kinds/utilization/proof.js";
import { readTests } from "../../../synthesis/kinds/utilization/tests.js";
import { useDatabase } from "../../support/database.js";
import { ingested } from "../../support/ingested.js";
import { runnerFor } from "../../support/runners.js";

const { database } = useDatabase();
const beside = "test/queue.test.js";
let codebase, runner;
beforeAll(async () => {
  codebase = await ingested(database, {
    "package.json": '{ "name": "line", "main": "index.js", "jest": { "transform": {} } }',
    "index.js": `class Queue {
  items = [];
  add(item) { if (item < 0) throw new RangeError("negative"); return this.items.push(item); }
}
module.exports = { Queue };`,
    [beside]: `const { Queue } = require("../index.js");
describe("Queue", () => {
  let queue;
  const otherCases = [41, 42];
  beforeEach(() => { queue = new Queue(); });
  test.each([1, 2])("grows by %d", (item) => {
    expect(queue.add(item)).toBe(1);
    expect(() => new Queue().add(-item)).toThrow(RangeError);
  });
  for (const item of otherCases) test("is another", () => expect(item).toBeTruthy());
});`,
  });
  runner = runnerFor(codebase);
});

test("a jest test is split with its hooks and cases, and nothing of its neighbours", async () => {
  const [grows] = await readTests(codebase, codebase.file(beside));
  const task = await splitBySyntax({ codebase, runner, settings: { disabledFilters: [] } }, grows);
  expect(task).toMatchObject({ signature: "function queueGrowsBy(item, queue)" });
  expect(task.solution).toContain('require("line")');
  expect(task.tests).toContain("beforeEach");
  expect(task.tests).not.toMatch(/another|otherCases/);
});

test("an error is the code's own unless a package is missing", async () => {
  const solutions = ['require("line").invented();', 'require("absent-package");', "function ("];
  expect(
    await Promise.all(solutions.map((solution) => runner.run({ language: "javascript", solution }))),
  ).toMatchObject([
    { kind: "failed", fault: "run" },
    { kind: "unrunnable", dependency: "absent-package" },
    { kind: "failed", fault: "compile" },
  ]);
});
