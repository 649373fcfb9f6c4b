import { expect, test } from "@jest/globals";
import { evaluate } from "../../../evaluation/evaluate.js";
import { toolchainOf } from "../../../jobs/config.js";
import { evaluationSettings } from "../../../model/settings/evaluation.js";
import { synthesisSettings } from "../../../model/settings/synthesis.js";
import { readAnswers } from "../../../store/evaluations.js";
import { synthesize } from "../../../synthesis/synthesize.js";
import { unsupervised, useDatabase } from "../../support/database.js";
import { ingested } from "../../support/ingested.js";
import { isSolving, solution, startModelServer } from "../../support/model-server.js";
import { shopSource, shopTeacher } from "../../support/shop.js";

const { database, config } = useDatabase();
const tests = `import unittest
from shop import Cart, with_tax

class Tax(unittest.TestCase):
    def test_levy(self):
        cart = Cart()
        self.assertEqual(with_tax(250), 300)
`;
const solved = "```python\nfrom shop import Cart, with_tax\ndef run_levy():\n    Cart()\n    return with_tax(250)\n```";

test("a teacher's held-out tasks are scored, and no prompt shows their tests", async () => {
  const repository = (await ingested(database, { ...shopSource, "tests/test_tax.py": tests })).repository.name;
  const toolchain = toolchainOf(config);
  const teacher = await startModelServer((request) => {
    if (request.prompt.includes("<description>")) return "<description>Levy 250.</description>";
    const isTask = isSolving(request.prompt) && request.prompt.includes("Levy 250.");
    return isTask
      ? solution("I recall `shop.with_tax`.", solved)
      : shopTeacher({ reference: solved, answer: solved })(request);
  });
  const settings = { kinds: ["utilization", "compositional"], testShare: 0.999, teaching: teacher.teaching() };
  const { dataset } = await synthesize(
    database,
    { repository, toolchain, settings: synthesisSettings.parse(settings) },
    unsupervised,
  );

  const cutOff = { message: { content: "```python\nimport sh" }, finish: "length" };
  const student = await startModelServer(({ prompt }) => (prompt.includes("Levy 250.") ? solved : cutOff));
  const request = {
    repository,
    tasks: { dataset, untrained: false },
    models: [{ name: "student", settings: student.teaching().teacher }],
    answers: [],
    settings: evaluationSettings.parse({ modes: ["retrieval"], limit: 1 }),
  };
  const { scores, evaluation } = await evaluate(database, request, toolchain, unsupervised);
  expect(scores).toMatchObject([
    { suite: "tested", measures: { "pass@1": { value: 1 }, avoided: { value: 0 } } },
    { suite: "untested", measures: { "compilation@1": { value: 0 }, unanswered: { value: 1 } } },
  ]);
  expect(student.requests.filter(({ prompt }) => prompt.includes("300"))).toEqual([]);
  const texts = [];
  for await (const { text } of readAnswers(database, evaluation)) texts.push(text);
  expect(texts).toContain(cutOff.message.content);
});
