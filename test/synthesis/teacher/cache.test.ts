import { expect, test } from "@jest/globals";
import { uniqueName, useDatabase } from "../../support/database.js";
import { startModelServer } from "../../support/model-server.js";
import { scriptedTeacher } from "../../support/teacher.js";

const { database } = useDatabase();
const numbered = ({ index }) => `reply ${index}`;

test("a later run buys nothing, whatever changes that leaves the request alone", async () => {
  const { askMany, reopen, server } = await scriptedTeacher(database, numbered);
  const first = await askMany(20);
  const moved = await startModelServer(numbered);
  const later = await reopen(
    { baseUrl: moved.baseUrl, concurrency: 2, maxOutputTokens: 999 },
    { tokenBudget: 1 },
    { dataset: "other" },
  );
  expect(await later.askMany(20)).toEqual(first);
  expect([server.requests.length, moved.requests.length]).toEqual([20, 0]);
  expect(later.teacher.usage()).toMatchObject({ requests: 0, inputTokens: 0, cachedReplies: 20 });
});

test.each([
  ["the model", { model: "other" }, {}, {}],
  ["the temperature", { temperature: 0.2 }, {}, {}],
  ["an extra field", { extraBody: { top_p: 0.5 } }, {}, {}],
  ["the prompt's wording", {}, { prompts: { question: "{{context}} Say: {{question}}" } }, {}],
  ["the repository", {}, {}, { repository: uniqueName("teacher") }],
])("a change of %s is a new request", async (_, model, settings, context) => {
  const { ask, reopen } = await scriptedTeacher(database, numbered);
  await ask();
  expect(await (await reopen(model, settings, context)).ask()).toMatchObject({ value: "reply 1" });
});

test("the same question asked twice at once is bought once", async () => {
  const { ask, server } = await scriptedTeacher(database, numbered);
  const [first, second] = await Promise.all([ask(), ask()]);
  expect(second).toEqual(first);
  expect(server.requests).toHaveLength(1);
});

test("attempts are replayed in order, and more attempts buy only the new ones", async () => {
  const { ask, reopen, server } = await scriptedTeacher(database, ({ index }) => (index < 3 ? "" : "A"));
  expect(await ask()).toMatchObject({ cause: "EMPTY_REPLY" });
  expect(await (await reopen({}, { attempts: 5 })).ask()).toMatchObject({ value: "A" });
  expect(server.requests).toHaveLength(4);
});

test("raising the cap buys only the replies that were cut off", async () => {
  const needs = { Q0: 50, Q1: 300, Q2: 2000 };
  const { askMany, reopen, server } = await scriptedTeacher(
    database,
    ({ prompt, body }) => ({ message: { content: "A" }, finish: body.max_tokens < needs[prompt] ? "length" : "stop" }),
    { maxOutputTokens: 100 },
  );
  expect((await askMany(3)).map(({ kind }) => kind)).toEqual(["done", "done", "failed"]);
  server.requests.length = 0;
  await (await reopen()).askMany(3);
  expect(server.requests).toHaveLength(0);
  expect((await (await reopen({ maxOutputTokens: 2000 })).askMany(3)).map(({ kind }) => kind)).toEqual([
    "done",
    "done",
    "done",
  ]);
  expect(server.requests.map(({ prompt }) => prompt)).toEqual(["Q2"]);
});

test("a cancel ends requests at once, and keeps the replies that had come", async () => {
  let hangs = true;
  const { reopen, server } = await scriptedTeacher(database, ({ prompt }) =>
    hangs && prompt !== "Q0" ? undefined : "A",
  );
  const cancel = new AbortController();
  const { ask } = await reopen({ concurrency: 2 }, {}, { signal: cancel.signal });
  const [first, ...rest] = ["Q0", "Q1", "Q2", "Q3"].map((text) => ask(text));
  await first;
  const reason = new Error("Cancelled.");
  cancel.abort(reason);
  expect(await Promise.allSettled(rest)).toEqual(rest.map(() => ({ status: "rejected", reason })));
  hangs = false;
  await (await reopen()).askMany(4);
  expect(server.requests.filter(({ prompt }) => prompt === "Q0")).toHaveLength(1);
});

test("the key is sent, and replies are stored under their repository without it", async () => {
  process.env.TEACHER_TEST_KEY = "sk-very-secret\n";
  const { ask, server, context } = await scriptedTeacher(database, () => "A", { apiKeyEnv: "TEACHER_TEST_KEY" });
  await ask();
  expect(server.requests[0].headers.authorization).toBe("Bearer sk-very-secret");
  const rows = await database.read("MATCH (n:Repotutor:Reply {repository: $repository}) RETURN properties(n) AS n", {
    repository: context.repository,
  });
  expect(rows).toMatchObject([{ n: { content: "A", model: "scripted" } }]);
  expect(JSON.stringify(rows)).not.toContain("secret");
});
