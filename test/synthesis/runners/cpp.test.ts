import { beforeAll, expect, test } from "@jest/globals";
import { splitBySyntax } from "../../../synthesis/kinds/utilization/proof.js";
import { readTests } from "../../../synthesis/kinds/utilization/tests.js";
import { useDatabase } from "../../support/database.js";
import { ingested } from "../../support/ingested.js";
import { runnerFor } from "../../support/runners.js";

const { database } = useDatabase();
const beside = "test/stack_test.cpp";
const files = {
  "compile_commands.json": JSON.stringify([
    { directory: "/elsewhere", file: "src/stack.cpp", command: "c++ -DCAPACITY=2 -Iinclude -c src/stack.cpp" },
  ]),
  "include/pile/stack.h":
    "#pragma once\nnamespace pile { struct Full {}; struct Stack { int size = 0; int push(); }; }\n",
  "src/stack.cpp": `#include <pile/stack.h>
int pile::Stack::push() { if (size == CAPACITY) throw Full(); return ++size; }\n`,
  [beside]: `#include <gtest/gtest.h>
#include <pile/stack.h>
class StackTest : public testing::TestWithParam<int> {
 protected:
  void SetUp() override { stack.push(); }
  pile::Stack stack;
};
TEST_F(StackTest, FillsUp) {
  ASSERT_EQ(1, stack.size) << "after SetUp";
  ASSERT_EQ(2, stack.push());
  ASSERT_THROW(stack.push(), pile::Full);
  const auto owner = std::make_unique<pile::Stack>();
  ASSERT_TRUE(owner);
}
struct Limits : StackTest {};
TEST_P(Limits, StaysBelow) { ASSERT_EQ(1, stack.size); EXPECT_LT(stack.size, GetParam()); }
INSTANTIATE_TEST_SUITE_P(Some, Limits, testing::Values(2, 3));
TEST_F(StackTest, SaysLittle) { ASSERT_FALSE(stack.size == 7); }
TEST_F(StackTest, IsWrong) { ASSERT_EQ(7, stack.size); }
TEST_F(StackTest, IsInvalid) { stack.pop(); }
`,
};
let codebase, runner;
beforeAll(async () => {
  codebase = await ingested(database, files);
  runner = runnerFor(codebase);
});

test("GoogleTest tests that share a unit are split and judged one by one", async () => {
  const context = { codebase, runner, settings: { disabledFilters: [] } };
  const tests = await readTests(codebase, codebase.file(beside));
  expect(await Promise.all(tests.map((one) => splitBySyntax(context, one)))).toMatchObject([
    { entry: "fills_up", constantPasses: true, solution: expect.not.stringContaining("ASSERT") },
    { entry: "stays_below", tests: expect.stringContaining("INSTANTIATE") },
    { reason: "EMPTY_PASSES" },
    { cause: "TEST_FAILS", detail: expect.stringContaining("Expected equality") },
    { cause: "TEST_FAILS", detail: expect.stringContaining("pop") },
  ]);
});

test.each([
  ["#include <pile/stack.h>\nint main() { return pile::Stack().push() - 1; }", { kind: "passed" }],
  ["#include <pile/stack.h>\nint main() { return pile::Stack().push(); }", { kind: "failed", fault: "run" }],
  ["#include <pile/stack.h>\nint one() { return 1; }", { kind: "compiled" }],
  ["#include <pile/queue.h>", { kind: "failed", fault: "compile" }],
  ["int absent();\nint main() { return absent(); }", { kind: "failed", fault: "compile" }],
  ["#include <other/thing.h>", { kind: "unrunnable", dependency: "other/thing.h", compiled: false }],
])("%j", async (solution, outcome) => {
  expect(await runner.run({ language: "cpp", solution })).toMatchObject(outcome);
});
