import { expect, test } from "@jest/globals";
import { markRelation } from "../../../evaluation/marking/relations.js";

test.each([
  ["Yes. It calls it.", "yes"],
  ["**Answer:** no", "no"],
  ["No it does not.", "no"],
  ["Yes `a` calls `b`, and no other.", "yes"],
  ["No other caller comes to mind, so the answer is yes.", "yes"],
  ["It builds a context first.\n\nNo.", "no"],
  ["Nothing is known to me about that.", undefined],
  ["", undefined],
])("%j says %s", (answer, said) => {
  const unanswered = said === undefined;
  expect(markRelation({ expected: true }, answer)).toEqual({ recalled: said === "yes", unanswered });
  expect(markRelation({ expected: false }, answer)).toEqual({ denied: said === "no", unanswered });
});

test("a name counts only as a whole word", () => {
  expect(markRelation({ expected: "run" }, "It calls `App.run()`.").named).toBe(true);
  expect(markRelation({ expected: "run" }, "It calls `run_simple`.").named).toBe(false);
});
