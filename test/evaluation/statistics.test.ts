import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { scoresOf } from "../../evaluation/scores.js";
import { chanceAtK, meanDifference, meanShare } from "../../evaluation/statistics.js";

const subsets = (items, size) =>
  size === 0
    ? [[]]
    : items.flatMap((item, at) => subsets(items.slice(at + 1), size - 1).map((rest) => [item, ...rest]));

test("the estimate is the share of all draws of k answers that hold a right one", () => {
  const property = fc.property(fc.array(fc.boolean(), { minLength: 1, maxLength: 8 }), fc.nat(), (answers, pick) => {
    const k = 1 + (pick % answers.length);
    const draws = subsets(answers, k);
    const share = draws.filter((draw) => draw.includes(true)).length / draws.length;
    expect(chanceAtK(answers.length, answers.filter(Boolean).length, k)).toBeCloseTo(share, 10);
  });
  fc.assert(property, { seed: 1 });
});

test("intervals match Wilson's, and never claim certainty", () => {
  expect(meanShare([1, 1, 1, 1, 1, 1, 1, 1, 0, 0])).toEqual({ value: 0.8, low: 0.4902, high: 0.9433, tasks: 10 });
  expect(meanShare(Array(10).fill(0))).toMatchObject({ low: 0, high: 0.2775 });
  expect(meanDifference([1, 1]).low).toBeLessThan(0);
  expect(meanDifference([...Array(30).fill(1), ...Array(70).fill(0)]).low).toBeGreaterThan(0.2);
});

const attempts = (model, id, results, group = id) =>
  results.map((passed) => ({ model, mode: "alone", task: { id, group, suite: "tested" }, marks: { passed } }));

test("each task counts once, however many answers or wordings it has", () => {
  const [{ measures }] = scoresOf(
    [
      ...attempts("m", "a", [true, false, false, false]),
      ...attempts("m", "b1", [true], "b"),
      ...attempts("m", "b2", [false], "b"),
    ],
    [1, 2],
  );
  expect(measures["pass@1"]).toMatchObject({ value: 0.375, tasks: 2 });
  expect(measures["pass@2"]).toMatchObject({ value: 0.5, tasks: 1 });
});

test("a change is taken on the tasks that both models answered", () => {
  const [first, second] = scoresOf(
    [...attempts("base", "a", [false]), ...attempts("base", "b", [true]), ...attempts("tuned", "a", [true])],
    [1],
  );
  expect(first.measures["pass@1"].change).toBeUndefined();
  expect(second.measures["pass@1"].change).toMatchObject({ value: 1, tasks: 1 });
});
