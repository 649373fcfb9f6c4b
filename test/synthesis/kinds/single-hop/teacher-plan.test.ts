import { beforeAll, expect, test } from "@jest/globals";
import { useDatabase, uniqueName } from "../../../support/database.js";
import { ingested } from "../../../support/ingested.js";
import { isJudging, isSolving, solution, startModelServer, verdict } from "../../../support/model-server.js";
import { shop, singleHopSamples } from "./library.js";

const { database } = useDatabase();
let codebase;
beforeAll(async () => {
  codebase = await ingested(database, shop);
});

const everyName = Object.values(shop).join().match(/\w+/g).join(" ");

/** Runs a teacher that does everything right, except where `script` says otherwise. */
async function taught(script = {}, settings = {}) {
  const {
    reword = (question, place) => `Version ${place}: ${question}`,
    solve = () => solution("I recall it.", `It is among ${everyName}.`),
    judge = () => "pass",
  } = script;
  const server = await startModelServer(({ prompt }) => {
    if (isJudging(prompt)) return verdict(judge());
    if (isSolving(prompt)) return solve(prompt);
    const questions = Array.from(prompt.matchAll(/^\d+\. (.*)/gm), ([, question], place) => reword(question, place));
    return `${questions.map((question) => `<question>${question}</question>`).join("\n")}<name>dreamt_up</name>`;
  });
  const teaching = server.teaching({ model: uniqueName() }, { attempts: 2 });
  const samples = await singleHopSamples(database, codebase, { teaching, counts: { single_hop: 6 }, ...settings });
  return { samples, prompts: server.requests.map(({ prompt }) => prompt) };
}

const reasonsOf = ({ samples }) => [...new Set(samples.map(({ reason }) => reason))];

test("an edge gives five paraphrases and one negative, answered with both files in view", async () => {
  const { samples, prompts } = await taught();
  expect(samples.map(({ verdict: kept, holds }) => [kept, holds])).toEqual([
    ...Array(5).fill(["kept", true]),
    ["kept", false],
  ]);
  expect(samples[0]).toMatchObject({ prompt: expect.stringMatching(/^Version 0: /), reasoning: "I recall it." });
  const solving = prompts.find((prompt) => isSolving(prompt) && prompt.includes(samples[0].prompt));
  for (const path of samples[0].files) expect(solving).toContain(shop[path].trim());
  expect(prompts.filter(isJudging)).toHaveLength(6);
});

test("a negative takes the teacher's invented name, and is answered with the real names in view", async () => {
  const { samples, prompts } = await taught(
    {},
    { counts: { single_hop: 30 }, singleHop: { paraphrases: 1, negatives: 2 } },
  );
  const negative = samples.find(({ invented }) => invented === "dreamt_up");
  expect(negative).toMatchObject({ holds: false, prompt: expect.stringContaining("dreamt_up") });
  expect(negative.edge).toBeUndefined();
  expect(prompts.find((prompt) => isSolving(prompt) && prompt.includes(negative.prompt))).toMatch(/^### All \w+ in /m);
});

test("a poor reply is asked for again, and the better one is kept", async () => {
  const seen = new Set();
  const solve = (prompt) =>
    solution(seen.has(prompt) ? "I recall it." : (seen.add(prompt), "It uses `made_up`."), everyName);
  const { samples } = await taught({ solve });
  expect(samples.map(({ verdict: kept, reasoning }) => [kept, reasoning])).toEqual(
    Array(6).fill(["kept", "I recall it."]),
  );
});

test.each([
  ["PARAPHRASE_DIFFERS", { reword: (question) => question.replace(/`[^`]+`/, "it") }],
  ["PARAPHRASE_DIFFERS", { reword: (question) => `${question} Is it \`round_cents_too\`?` }],
  ["UNKNOWN_NAME", { solve: () => solution("It goes through `shop.made_up`.", everyName) }],
  ["UNSEEN_CONTEXT", { solve: () => solution("According to the provided context, it does.", everyName) }],
  ["JUDGE_DISAGREES", { judge: () => "fail" }],
  ["MALFORMED_REPLY", { reword: () => "" }],
])("every planned sample is accounted for as %s", async (reason, script) => {
  const run = await taught(script);
  expect(run.samples).toHaveLength(6);
  expect(reasonsOf(run)).toEqual([reason]);
});

test("a yes to the negative is rejected before a judge is paid", async () => {
  const { samples, prompts } = await taught({ solve: () => solution("I recall it.", `Yes. ${everyName}`) });
  expect(samples.at(-1).reason).toBe("WRONG_ANSWER");
  expect(prompts.filter(isJudging)).toHaveLength(5);
});

test("the judge can be switched off", async () => {
  const run = await taught({ judge: () => "fail" }, { disabledFilters: ["judge"] });
  expect(reasonsOf(run)).toEqual([undefined]);
  expect(run.prompts.filter(isJudging)).toEqual([]);
});

test("real negatives are added, so that yes is not the safe guess", async () => {
  const { samples } = await taught({}, { counts: { single_hop: "all" } });
  const noes = samples.filter(({ holds }) => holds === false);
  expect(noes.filter(({ invented }) => invented === undefined).length).toBeGreaterThan(0);
  expect(noes.length).toBeGreaterThan(samples.filter(({ holds }) => holds).length / 5);
});
