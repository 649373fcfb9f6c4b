import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { loadCodebase } from "../../ingest/codebase.js";
import { reviewSample } from "../../store/datasets/reviews.js";
import { kinds } from "../../synthesis/kinds/index.js";
import { isStale, provenanceOf } from "../../synthesis/provenance.js";
import { uniqueName, useDatabase } from "../support/database.js";
import {
  chatDraft,
  contentsOf,
  exported,
  rowsIn,
  scriptedKind,
  storedSamples,
  synthesized,
} from "../support/datasets.js";
import { folderWith, writeFiles } from "../support/folder.js";
import { ingestFolder } from "../support/ingested.js";
import { startModelServer } from "../support/model-server.js";
import { shop } from "../support/shop.js";
import { question } from "../support/teacher.js";

const { database } = useDatabase();

/** `change` edits the folder and ingests it again, and dies before it can mark anything. */
async function repositoryOf(files) {
  const [name, folder] = [uniqueName(), folderWith(files)];
  async function change(edits = {}, removed = []) {
    writeFiles(folder, edits);
    for (const path of removed) rmSync(join(folder, path));
    await ingestFolder(database, name, folder);
    return loadCodebase(database, name);
  }
  return { codebase: await change(), change };
}

const reportIn = (out) => JSON.parse(contentsOf(out)["report.json"]);

test("a sample is stale once a source, a claim or a public path changes, and no sooner", async () => {
  const { codebase, change } = await repositoryOf(shop);
  const keyOf = (name) => codebase.symbols.find((symbol) => symbol.name === name).key;
  const imports = { kind: "IMPORTS", from: "shop/tax.py", to: "shop/_money.py" };
  const cases = {
    "changed file": ["single_hop", { files: ["shop/tax.py"] }],
    "removed file": ["single_hop", { files: ["README.md"] }],
    "denied edge": ["single_hop", { claims: [{ ...imports, holds: false }] }],
    "stated edge": ["single_hop", { claims: [{ ...imports, from: "shop/__init__.py", holds: true }] }],
    "re-export": ["single_hop", { files: ["shop/_money.py"], symbols: [keyOf("rounded")] }],
    layers: ["architecture", { files: ["shop/cart.py"] }],
    untouched: [
      "single_hop",
      {
        files: ["shop/cart.py"],
        symbols: [keyOf("Cart")],
        claims: [{ kind: "CONTAINS", from: keyOf("Cart"), to: keyOf("add"), holds: true }],
      },
    ],
  };
  const freshIn = (graph) =>
    Object.entries(cases)
      .filter(([, [kind, rest]]) => !isStale(graph, kind, provenanceOf(codebase, kind, chatDraft("Q", "A", rest))))
      .map(([name]) => name);
  const changed = await change(
    {
      "shop/tax.py": `from ._money import rounded\n${shop["shop/tax.py"]}`,
      "shop/__init__.py": shop["shop/__init__.py"].replace(/from \._money.*/, ""),
    },
    ["README.md"],
  );
  expect(freshIn(codebase)).toEqual(Object.keys(cases));
  expect(freshIn(changed)).toEqual(["untouched"]);
});

test("an export holds no stale row, and a refresh gives the rows of a new dataset", async () => {
  const settings = { kinds: ["cpt", "single_hop", "compositional", "architecture", "contrast", "locate"] };
  const edits = { "shop/tax.py": shop["shop/tax.py"].replace("_rate", "_levy").replace("_rate", "_levy") };
  const { codebase, change } = await repositoryOf(shop);
  const { dataset } = await synthesized(database, codebase, kinds, settings);
  const before = contentsOf(await exported(database, [dataset]));
  expect(JSON.stringify(before)).toContain("_rate");

  await change(edits);
  const between = await exported(database, [dataset]);
  expect(JSON.stringify(contentsOf(between))).not.toMatch(/\b_rate\b/);
  expect(reportIn(between).excludedFor.STALE).toBeGreaterThan(0);

  await change(shop);
  expect(contentsOf(await exported(database, [dataset]))).toEqual(before);

  await change(edits);
  expect(await synthesized(database, codebase, kinds, settings)).toMatchObject({ dataset, reused: false });
  const refreshed = contentsOf(await exported(database, [dataset]));
  await database.write("MATCH (n:(Dataset|Sample)&Repotutor {repository: $name}) DETACH DELETE n", codebase.repository);
  await synthesized(database, codebase, kinds, settings);
  expect(refreshed).toEqual(contentsOf(await exported(database, [dataset])));
});

test("a refresh asks the teacher only about what is stale or new, and keeps reviews", async () => {
  const server = await startModelServer(({ prompt }) => `About ${prompt}`);
  const module = (value) => `VALUE = ${value}\n`;
  const { codebase, change } = await repositoryOf({
    "b.py": module(1),
    "c.py": module(2),
    "d.py": module(3),
    "e.py": module(4),
  });
  const plan = async ({ codebase: { files, text, repository } }) => ({
    items: files.map(({ path }) => ({
      key: path,
      expect: () => ({ samples: 1, requests: [] }),
      async make({ teacher }) {
        // The revision stands for context that shifts though the sample's sources do not.
        const { value } = await teacher.write(question(text(path) + repository.revision), (answer) => answer);
        return [chatDraft(path, value, { files: [path] })];
      },
    })),
  });
  const run = () =>
    synthesized(database, codebase, [scriptedKind(0, null, { plan })], { teaching: server.teaching(), testShare: 0 });
  const { dataset } = await run();
  const [b, c] = await storedSamples(database, dataset);
  await reviewSample(database, b.id, "rejected");

  await change({ "a.py": module(0), "d.py": module(5) }, ["e.py"]);
  await run();
  expect(server.requests).toHaveLength(4 + 2);
  const after = await storedSamples(database, dataset);
  expect(after.map(({ item, position, stale }) => [item, position, stale])).toEqual(
    ["a.py", "b.py", "c.py", "d.py"].map((item, position) => [item, position, false]),
  );
  expect(after.slice(1, 3).map(({ id }) => id)).toEqual([b.id, c.id]);
  const out = await exported(database, [dataset]);
  expect(rowsIn(out, "single_hop/train.jsonl").map(({ files }) => files[0])).toEqual(["a.py", "c.py", "d.py"]);
  expect(reportIn(out).excludedFor).toEqual({ REJECTED_IN_REVIEW: 1 });
});

test("a rejected row stays out of every dataset, and of one that another version made", async () => {
  const { codebase } = await repositoryOf(shop);
  let made = 0;
  const kind = scriptedKind(2, (index) => (made++, [chatDraft(`Q${index}`)]));
  const run = (seed) => synthesized(database, codebase, [kind], { seed, testShare: 0 });
  const { dataset } = await run(0);
  await reviewSample(database, (await storedSamples(database, dataset))[0].id, "rejected");
  await database.write(
    "MATCH (d:Repotutor {id: $dataset})-[:HAS_SAMPLE]->(s) SET d.program = 'old', s.program = 'old'",
    { dataset },
  );

  for (const result of [await run(0), await run(1)]) {
    const rows = rowsIn(await exported(database, [result.dataset]), "single_hop/train.jsonl");
    expect(rows.map(({ messages }) => messages[0].content)).toEqual(["Q1"]);
  }
  expect(made).toBe(6);
});

test("a kind that cannot run loses only what is stale, and is finished once it can", async () => {
  const { codebase, change } = await repositoryOf({ "a.py": "A = 1\n", "b.py": "B = 1\n" });
  const made = [];
  const itemOf = ({ path }) => ({
    key: path,
    make: () => (
      made.push(path),
      [chatDraft(path, "Yes.", { folder: "utilization", files: [path], verified: "executed" })]
    ),
  });
  const plan = async (context) => ({ items: context.codebase.files.map(itemOf) });
  async function exportedWhen(reason) {
    const tasks = scriptedKind(0, null, { name: "utilization", plan, unavailable: () => reason });
    const both = [scriptedKind(1, () => [chatDraft("Q")]), tasks];
    const { dataset } = await synthesized(database, codebase, both, { testShare: 0 });
    return rowsIn(await exported(database, [dataset]), "utilization/train.jsonl").map(({ files }) => files[0]);
  }
  await exportedWhen(undefined);
  await change({ "a.py": "A = 2\n" });
  expect(await exportedWhen("Its source folder is gone.")).toEqual(["b.py"]);
  expect(await exportedWhen(undefined)).toEqual(["a.py", "b.py"]);
  expect(made).toEqual(["a.py", "b.py", "a.py"]);
});
