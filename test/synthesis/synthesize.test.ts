import { beforeAll, beforeEach, expect, test } from "@jest/globals";
import { JobPaused } from "../../model/errors.js";
import { synthesisSettings } from "../../model/settings/synthesis.js";
import { deleteDataset, findDataset } from "../../store/datasets/datasets.js";
import { writeSamples } from "../../store/datasets/samples.js";
import { checkSettings } from "../../synthesis/context.js";
import { planDataset } from "../../synthesis/plan.js";
import { unsupervised, useDatabase } from "../support/database.js";
import { chatDraft, contentsOf, exported, scriptedKind, storedSamples, synthesized } from "../support/datasets.js";
import { ingested } from "../support/ingested.js";
import { startModelServer } from "../support/model-server.js";
import { question } from "../support/teacher.js";

const { database } = useDatabase();
const files = { "shop/__init__.py": "", "shop/cart.py": "def add():\n    pass\n\n\ndef remove():\n    pass\n" };
let codebase;
beforeAll(async () => void (codebase = await ingested(database, files)));
// A seed of its own gives each test datasets of its own.
let seed = 0;
beforeEach(() => {
  seed++;
});

const run = (kind, settings?, supervision?) =>
  synthesized(database, codebase, [kind], { seed, ...settings }, supervision);
const each = (...results) => scriptedKind(results.length, (index) => results[index]);
const reasonsIn = async ({ dataset }) =>
  (await storedSamples(database, dataset)).map(({ verdict, reason }) => reason ?? verdict);
const noMaybe = {
  name: "no-maybe",
  judge: (_context, { content }) =>
    content.answer === "Maybe." ? { kind: "rejected", reason: "VAGUE", detail: "It says maybe." } : undefined,
};

test("every planned sample is kept, rejected with a reason, or failed with a cause", async () => {
  const results = [
    [chatDraft("Q"), chatDraft("Q"), chatDraft("Q", "Maybe.")],
    [{ kind: "rejected", reason: "JUDGE_DISAGREES", detail: "", draft: chatDraft("R") }],
    [{ kind: "failed", cause: "CUT_OFF", detail: "" }],
    [],
    [chatDraft("word ".repeat(300)), chatDraft("Q", "It ends at </think>.")],
    [chatDraft("Q", "A", { files: ["missing.py"] })],
  ];
  const result = await run({ ...each(...results), filters: [noMaybe] }, { window: 256 });
  expect(await reasonsIn(result)).toEqual(
    "kept DUPLICATE VAGUE JUDGE_DISAGREES CUT_OFF NOTHING_MADE TOO_LONG THINK_TAG INTERNAL_ERROR".split(" "),
  );
  expect(result.kinds[0]).toMatchObject({ planned: 9, kept: 1, rejected: 6, failedFor: { CUT_OFF: 1 } });
});

test("near duplicates and the cap fall on the latest in the plan", async () => {
  const long = Array.from({ length: 80 }, (_, index) => `word${index}`).join(" ");
  const kind = each(...[`${long} a`, `${long} b`, "Second", "Third"].map((prompt) => [chatDraft(prompt)]));
  const result = await run({ ...kind, similarityText: ({ content }) => content.prompt }, { counts: { single_hop: 2 } });
  expect(await reasonsIn(result)).toEqual(["kept", "NEAR_DUPLICATE", "kept", "OVER_COUNT"]);
});

test("a filter can be switched off by its name", async () => {
  const kind = { ...each([chatDraft("Q", "Maybe."), chatDraft("Q", "Maybe.")]), filters: [noMaybe] };
  expect(await reasonsIn(await run(kind, { disabledFilters: ["no-maybe"] }))).toEqual(["kept", "DUPLICATE"]);
  expect(await reasonsIn(await run(kind, { disabledFilters: ["no-maybe", "duplicates"] }))).toEqual(["kept", "kept"]);
  expect(() => checkSettings(synthesisSettings.parse({ disabledFilters: ["duplicate"] }))).toThrow(
    'Did you mean "duplicates"?',
  );
});

test("a sample is grounded in its sources, and counts toward coverage", async () => {
  const { key } = codebase.symbols.find(({ name }) => name === "add");
  const draft = chatDraft("Q", "add()", { files: ["shop/cart.py"], symbols: [key], teaches: [key] });
  const { dataset, coverage } = await run(each([draft]), { testShare: 0 });
  const grounds = await database.read(
    "MATCH (:Repotutor {id: $dataset})-[:HAS_SAMPLE]->()-[:GROUNDED_IN]->(n) RETURN n.key AS key",
    { dataset },
  );
  expect(new Set(grounds.map((row) => row.key))).toEqual(new Set([key, "shop/cart.py"]));
  const [{ provenance }] = await storedSamples(database, dataset);
  expect(JSON.parse(provenance).sources).toEqual({ "shop/cart.py": codebase.file("shop/cart.py").hash });
  expect(coverage).toMatchObject({ mentioned: 0.5, taughtOnce: 0.5, taughtThrice: 0, untaught: ["shop.cart.remove"] });
});

test("asking again makes nothing, unless an item failed", async () => {
  const made = [];
  const kind = scriptedKind(3, (index) => {
    const fails = made.push(index) <= 3 && index === 1;
    return [chatDraft(`Q${index}`), fails ? { kind: "failed", cause: "SERVER_ERROR", detail: "" } : chatDraft("Same")];
  });
  const results = [await run(kind), await run(kind), await run(kind)];
  expect(made).toEqual([0, 1, 2, 1]);
  expect(results.map(({ reused, kinds }) => [reused, kinds[0].failed])).toEqual([
    [false, 1],
    [false, 0],
    [true, 0],
  ]);
  expect(await storedSamples(database, results[0].dataset)).toHaveLength(6);
});

test.each(["paused", "cancelled"])("a %s job resumes to the bytes of one that never stopped", async (how) => {
  const draftsOf = (index) => [chatDraft(`Q${index % 100}`)];
  const clean = await run(scriptedKind(120, draftsOf));
  const expected = contentsOf(await exported(database, [clean.dataset]));
  await deleteDataset(database, await findDataset(database, clean.dataset), unsupervised.signal);

  const stop = new AbortController();
  const stopping = scriptedKind(120, (index) => {
    if (index === 60 && how === "paused") throw new JobPaused("Stopped.");
    if (index === 60) stop.abort(new Error("Stopped."));
    return draftsOf(index);
  });
  await expect(run(stopping, {}, { ...unsupervised, signal: stop.signal })).rejects.toThrow("Stopped.");
  await expect(exported(database, [clean.dataset])).rejects.toThrow("is not finished");
  const stored = await storedSamples(database, clean.dataset);

  let remade = 0;
  await run(scriptedKind(120, (index) => (remade++, draftsOf(index))));
  expect(stored.length + remade).toBe(120);
  expect(contentsOf(await exported(database, [clean.dataset]))).toEqual(expected);
});

test("a batch that is written twice is stored once", async () => {
  const { dataset } = await run(each([chatDraft("Q")]));
  const [sample] = await storedSamples(database, dataset);
  await writeSamples(database, await findDataset(database, dataset), [{ sample, grounds: [], quotes: [] }]);
  expect(await storedSamples(database, dataset)).toEqual([sample]);
});

test("a kind that cannot run is left out with its reason", async () => {
  const unable = { ...each(), name: "utilization", unavailable: () => "There is no sandbox." };
  const { leftOut } = await synthesized(database, codebase, [each([chatDraft("Q")]), unable], { seed });
  expect(leftOut).toEqual([{ kind: "utilization", reason: "There is no sandbox." }]);
  await expect(run(unable)).rejects.toThrow("utilization: There is no sandbox.");
});

test("a larger budget finishes the same dataset, and no reply is bought twice", async () => {
  const server = await startModelServer(({ prompt }) => `About ${prompt}`);
  const kind = scriptedKind(40, async (index, { teacher }) => {
    const outcome = await teacher.write(question(`Q${index}`), (answer) => answer);
    return [outcome.kind === "done" ? chatDraft(`Q${index}`, outcome.value) : outcome];
  });
  const short = await run(kind, { teaching: server.teaching({ maxOutputTokens: 16 }, { tokenBudget: 200 }) });
  expect(short.kinds[0].failedFor.BUDGET_SPENT).toBeGreaterThan(0);
  const full = await run(kind, { teaching: server.teaching({ maxOutputTokens: 16, concurrency: 3 }) });
  expect(full).toMatchObject({ dataset: short.dataset, kinds: [{ kept: 40 }] });
  expect(server.requests).toHaveLength(40);
  expect(JSON.stringify(contentsOf(await exported(database, [full.dataset])))).not.toContain(server.baseUrl);
});

test("a plan prices the requests, and neither asks nor stores anything", async () => {
  const server = await startModelServer(() => "Unused.");
  const requests = [{ role: "teacher", inputTokens: 1000, outputTokens: 500 }];
  const items = ["a", "b"].map((key) => ({ key, expect: () => ({ samples: 3, requests }) }));
  const settings = synthesisSettings.parse({
    seed,
    teaching: server.teaching({ inputPrice: 1000, outputPrice: 4000 }),
  });
  const repository = codebase.repository.name;
  const kinds = [{ ...each(), plan: async () => ({ items }) }];
  const { total } = await planDataset(database, { repository, settings }, unsupervised.signal, kinds);
  expect(total).toEqual({ samples: 6, requests: 2, inputTokens: 2000, outputTokens: 1000, cost: 6 });
  expect(server.requests).toEqual([]);
  const stored = "MATCH (d:Dataset:Repotutor {repository: $repository, seed: $seed}) RETURN d";
  expect(await database.read(stored, { repository, seed })).toEqual([]);
});
