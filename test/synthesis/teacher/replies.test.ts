import { describe, expect, test } from "@jest/globals";
import { useDatabase } from "../../support/database.js";
import { isJudging, solution, startModelServer, verdict } from "../../support/model-server.js";
import { question, scriptedTeacher } from "../../support/teacher.js";

const { database } = useDatabase();
const comparison = { question: "Q", reference: "R", gradingPoints: ["Calls open."], answer: "A" };

describe("reasoning", () => {
  test.each([
    ["reasoning_content", { content: "A", reasoning_content: "why" }],
    ["reasoning", { content: "A", reasoning: "why" }],
    ["a think block", { content: "<think>\nwhy\n</think>\n\nA" }],
    ["a think block with no opening tag", { content: "why\n</think>\n\nA" }],
    ["both a field and a think block", { content: "<think>why</think>A", reasoning_content: "why" }],
    ["writing", { content: solution("why", "<answer>A</answer>") }],
    ["writing, before private thinking", { content: solution("why", "A"), reasoning: "the context says" }],
    ["content parts", { content: [{ type: "text", text: solution("why", "A") }] }],
  ])("is read from %s, and kept apart from the answer", async (_, message) => {
    const { solve } = await scriptedTeacher(database, () => ({ message }));
    expect(await solve()).toEqual({ kind: "done", value: { reasoning: "why", answer: "A" } });
  });

  test("is asked for in writing, and a reply with none is malformed", async () => {
    const { solve, server } = await scriptedTeacher(database, () => "A");
    expect(await solve()).toMatchObject({ kind: "failed", cause: "MALFORMED_REPLY" });
    expect(server.requests[0].prompt).toContain("between <reasoning> and </reasoning>");
  });

  test("a think tag in the answer's code stays there", async () => {
    const answer = '```python\nEND = """</think>\n"""\n```';
    const { solve } = await scriptedTeacher(database, () => solution("why", answer));
    expect(await solve()).toMatchObject({ value: { answer } });
  });

  test("a think block does not reach the parser", async () => {
    const { teacher } = await scriptedTeacher(database, () => '<think>Maybe {"n": 1}?</think>{"n": 2}');
    expect(await teacher.write(question("Q"), JSON.parse)).toEqual({ kind: "done", value: { n: 2 } });
  });
});

describe("a reply that cannot be used", () => {
  test.each([
    ["CUT_OFF", 2, { message: { content: solution("why", "The answer is") }, finish: "length" }],
    ["CUT_OFF", 2, { message: { content: null, reasoning: "Let me" }, finish: "length" }],
    ["EMPTY_REPLY", 3, { message: { content: " \n" } }],
    ["EMPTY_REPLY", 3, { message: { content: "<think>never closed" } }],
    ["MALFORMED_REPLY", 3, solution("why", "```python\nopen(")],
    ["REFUSED", 1, { message: { content: null, refusal: "No." } }],
    ["REFUSED", 1, { message: { content: solution("why", "A") }, finish: "content_filter" }],
    ["REFUSED", 1, { status: 400, body: { error: { code: "content_filter", message: "Filtered." } } }],
  ])("fails as %s after %i requests", async (cause, requests, reply) => {
    const { solve, server, teacher } = await scriptedTeacher(database, () => reply);
    expect(await solve()).toMatchObject({ kind: "failed", cause });
    expect(server.requests).toHaveLength(requests);
    expect(Object.keys(teacher.usage().unusable)).toEqual([cause]);
  });

  test("is counted even when a later attempt makes up for it", async () => {
    const { ask, teacher } = await scriptedTeacher(database, ({ index }) => (index ? "A" : ""));
    expect(await ask()).toEqual({ kind: "done", value: "A" });
    expect(teacher.usage()).toMatchObject({ requests: 2, unusable: { EMPTY_REPLY: 1 } });
  });

  test("a cut-off reply is asked for again with a larger cap", async () => {
    const { ask, server } = await scriptedTeacher(
      database,
      ({ index }) => ({ message: { content: "A" }, finish: index ? "stop" : "length" }),
      { maxOutputTokens: 100 },
    );
    expect(await ask()).toEqual({ kind: "done", value: "A" });
    expect(server.requests.map(({ body }) => body.max_tokens)).toEqual([100, 400]);
  });
});

describe("rejection sampling", () => {
  const rejection = { kind: "rejected", reason: "WRONG", detail: "Not 1." };

  test("keeps the first solution that passes review", async () => {
    const { solve, server } = await scriptedTeacher(database, ({ index }) => solution("why", `${index}`));
    expect(await solve(async ({ answer }) => (answer === "1" ? undefined : rejection))).toMatchObject({
      value: { answer: "1" },
    });
    expect(server.requests).toHaveLength(2);
  });

  test("gives the last rejected solution when none passes", async () => {
    const { solve } = await scriptedTeacher(database, ({ index }) => (index < 2 ? solution("why", `${index}`) : ""));
    expect(await solve(async () => rejection)).toEqual({ ...rejection, solution: { reasoning: "why", answer: "1" } });
  });

  test("buys no more solutions when the review itself fails", async () => {
    const { solve, teacher, server } = await scriptedTeacher(database, ({ prompt }) =>
      isJudging(prompt) ? "Fine." : solution("why", "A"),
    );
    expect(await solve(() => teacher.judge(comparison))).toMatchObject({ kind: "failed", cause: "MALFORMED_REPLY" });
    expect(server.requests.filter(({ prompt }) => !isJudging(prompt))).toHaveLength(1);
  });
});

describe("the judge", () => {
  test("rejects with its reason, and its last verdict counts", async () => {
    const { teacher, server } = await scriptedTeacher(database, () => `<verdict>pass</verdict> ${verdict("fail")}`);
    expect(await teacher.judge(comparison)).toEqual({
      kind: "rejected",
      reason: "JUDGE_DISAGREES",
      detail: "It was compared with the reference.",
    });
    expect(server.requests[0].prompt).toContain("- Calls open.");
  });

  test("may be another model, at its own price", async () => {
    const usage = { prompt_tokens: 500, completion_tokens: 100 };
    const other = await startModelServer(() => ({ message: { content: verdict("pass") }, usage }));
    const judge = { model: "judge", baseUrl: other.baseUrl, inputPrice: 1, outputPrice: 5 };
    const { teacher, server } = await scriptedTeacher(
      database,
      () => "A",
      { inputPrice: 9, outputPrice: 9 },
      { judge },
    );
    expect(await teacher.judge(comparison)).toBeUndefined();
    expect(server.requests).toHaveLength(0);
    expect(teacher.usage().cost).toBeCloseTo(other.requests.length * 0.001, 9);
  });

  test("that does not work stops the run before the teacher is paid", async () => {
    const other = await startModelServer(() => ({ status: 404, body: { error: { code: "model_not_found" } } }));
    const opening = scriptedTeacher(database, () => "A", {}, { judge: { model: "jugde", baseUrl: other.baseUrl } });
    await expect(opening).rejects.toThrow('No model "jugde"');
  });
});

test("the teacher is asked to write in the user's language, and the judge is not", async () => {
  const script = ({ prompt }) => (isJudging(prompt) ? verdict("pass") : solution("why", "A"));
  const { solve, teacher, server } = await scriptedTeacher(database, script, {}, { language: "Chinese" });
  await solve(() => teacher.judge(comparison));
  expect(server.requests.map(({ prompt }) => prompt.includes("all prose in Chinese"))).toEqual([true, false]);
});
