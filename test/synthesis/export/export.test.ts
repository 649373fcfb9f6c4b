import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, expect, test } from "@jest/globals";
import { parse } from "yaml";
import { deleteDataset, findDataset } from "../../../store/datasets/datasets.js";
import { readTexts } from "../../../store/graph/texts.js";
import { replaceExport } from "../../../synthesis/export/folder.js";
import { cpt } from "../../../synthesis/kinds/cpt/index.js";
import { readRows } from "../../../synthesis/rows.js";
import { uniqueName, unsupervised, useDatabase } from "../../support/database.js";
import {
  chatDraft,
  contentsOf,
  exported,
  rowsIn,
  scriptedKind,
  storedSamples,
  synthesized,
} from "../../support/datasets.js";
import { folderWith, writeFiles } from "../../support/folder.js";
import { ingested, ingestFolder } from "../../support/ingested.js";

const { database } = useDatabase();
const pair = { shape: "preference", prompt: "Which?", chosen: { answer: "This." }, rejected: { answer: "That." } };
let chats;
let documents;

beforeAll(async () => {
  const codebase = await ingested(database, { "a.py": "x = 1\n" });
  const kind = scriptedKind(1, () => [
    chatDraft("Half \ud83d of\u2028it?", "Yes.", { files: ["a.py"], meta: { holds: true } }),
    chatDraft("", "", { folder: "contrast", content: pair }),
  ]);
  chats = (await synthesized(database, codebase, [kind], { testShare: 0 })).dataset;
  documents = (await synthesized(database, await ingested(database, { "b.py": "y = 2\n" }), [cpt])).dataset;
});

test("datasets of one repository are refused if one trains on what another holds out", async () => {
  const codebase = await ingested(database, { "a.py": "x = 1\n" });
  const made = async (settings) => (await synthesized(database, codebase, [cpt], settings)).dataset;
  const first = await made({});
  await expect(exported(database, [first, await made({ seed: 77 })])).rejects.toThrow("differ in seed or testShare");
  await expect(exported(database, [first, await made({ window: 2048 })])).resolves.toBeDefined();
});

test("each folder has its one row shape, and the card declares it", async () => {
  const out = await exported(database, [chats, documents]);
  const contents = contentsOf(out);
  const card = parse(contents["README.md"].split("---\n")[1]);
  expect(card.configs.map(({ config_name }) => config_name)).toEqual(["cpt", "single_hop", "contrast"]);
  for (const [index, { data_files }] of card.configs.entries()) {
    const [row] = rowsIn(out, data_files[0].path);
    expect(Object.keys(row)).toEqual(card.dataset_info[index].features.map(({ name }) => name));
  }
  expect(rowsIn(out, "single_hop/train.jsonl")).toMatchObject([
    {
      files: ["a.py"],
      meta: '{"verified":"graph","holds":true}',
      messages: [{ content: "Half \ufffd of\u2028it?" }, {}],
    },
  ]);
  expect(contents["single_hop/train.jsonl"]).not.toContain("\u2028");
  expect(rowsIn(out, "contrast/train.jsonl")[0].rejected).toEqual([{ role: "assistant", content: "That." }]);
  expect(contentsOf(await exported(database, [documents, chats]))).toEqual(contents);
});

test.each([
  ["inline", { content: "<think>\nI recall it.\n</think>\n\nYes." }],
  ["field", { content: "Yes.", reasoning_content: "I recall it." }],
  ["none", { content: "Yes." }],
])("the trace can be %s", async (reasoning, reply) => {
  const [{ messages }] = rowsIn(await exported(database, [chats], { reasoning }), "single_hop/train.jsonl");
  expect(messages[1]).toEqual({ role: "assistant", ...reply });
});

test("a later export replaces an earlier one, and leaves the user's own files", async () => {
  const out = await exported(database, [chats]);
  const own = { "train.py": "mine", "contrast/notes.txt": "mine too" };
  writeFiles(out, own);
  await exported(database, [documents], { out });
  expect(contentsOf(out)).toEqual({ ...contentsOf(await exported(database, [documents])), ...own });
  expect(existsSync(join(out, "single_hop"))).toBe(false);
});

test.each([
  ["an edited card", (out) => writeFiles(out, { "README.md": "Mine." }), "README.md was added or changed"],
  ["the user's own split", (out) => writeFiles(out, { "cpt/test.jsonl": "{}" }), "cpt/test.jsonl was added or changed"],
  ["another tool's report", (out) => writeFiles(out, { "report.json": "{}" }), "is not an earlier export"],
  ["no report", (out) => rmSync(join(out, "report.json")), "is not an earlier export"],
  ["a linked folder", (out) => symlinkSync(folderWith(), join(out, "cpt")), "is not a plain folder"],
])("a folder with %s is refused, and left as it was", async (_name, change, message) => {
  const out = await exported(database, [chats]);
  change(out);
  const before = contentsOf(out);
  await expect(exported(database, [documents], { out })).rejects.toThrow(message);
  expect(contentsOf(out)).toEqual(before);
});

test("a path that leads through a file is refused", async () => {
  const out = join(folderWith({ file: "" }), "file", "out");
  await expect(exported(database, [chats], { out })).rejects.toThrow("is not a folder");
});

test("an export that fails leaves nothing new, and an earlier one whole", async () => {
  const failing = async (staging) => {
    writeFiles(staging, { "cpt/train.jsonl": "half" });
    throw new Error("The disk is full.");
  };
  const out = await exported(database, [chats]);
  const before = contentsOf(dirname(out));
  await expect(replaceExport(out, failing)).rejects.toThrow("The disk is full.");
  await expect(replaceExport(`${out}-2`, failing)).rejects.toThrow("The disk is full.");
  expect(contentsOf(dirname(out))).toEqual(before);
});

test("what a killed export left behind is cleared", async () => {
  const out = folderWith();
  mkdirSync(join(out, ".repotutor-staging-99999999-abc"));
  await exported(database, [documents], { out });
  expect(readdirSync(out).sort()).toEqual(["README.md", "cpt", "report.json", "training"]);
});

test("a document keeps its text through a re-ingest, until its dataset is deleted", async () => {
  const [name, folder] = [uniqueName(), folderWith({ "a.py": "old = 1\n" })];
  const { dataset } = await synthesized(database, { repository: await ingestFolder(database, name, folder) }, [cpt]);
  const [{ hash }] = await database.read("MATCH (:Repotutor {id: $dataset})-[:KEEPS]->(t) RETURN t.hash AS hash", {
    dataset,
  });
  writeFiles(folder, { "a.py": "new = 2\n" });
  await ingestFolder(database, name, folder);
  expect((await readRows(database, await storedSamples(database, dataset)))[0].text).toContain("old = 1");

  await deleteDataset(database, await findDataset(database, dataset), unsupervised.signal);
  expect((await readTexts(database, name, [hash])).size).toBe(0);
  expect(await database.read("MATCH (s:Sample {dataset: $dataset}) RETURN s", { dataset })).toEqual([]);
});

test("the card gives the licence of the source", async () => {
  const codebase = await ingested(database, { "a.py": "x = 1\n", LICENSE: "Apache License, Version 2.0" });
  const out = await exported(database, [(await synthesized(database, codebase, [cpt])).dataset]);
  expect(contentsOf(out)["README.md"]).toContain(`| ${codebase.repository.name} | not recorded | Apache-2.0 | none |`);
});
