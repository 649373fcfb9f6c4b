// Makes the teacher-free tasks of an ingested repository, and reports their yield and what they cost. The runners'
// settings come from the config file, so two files compare two ways of building. Nothing is stored.
// Usage: node dist/bench/utilization.js REPOSITORY [SHARE_OF_TESTS [PATH_PATTERN [SAMPLES.jsonl]]]
import { writeFile } from "node:fs/promises";
import { loadConfig, toolchainOf } from "../jobs/config.js";
import { groupBy } from "../model/collections.js";
import { defined } from "../model/errors.js";
import { draw } from "../model/hash.js";
import { synthesisSettings } from "../model/settings/synthesis.js";
import { connect } from "../store/connection.js";
import { withContext } from "../synthesis/context.js";
import { utilization } from "../synthesis/kinds/utilization/index.js";
import { identifyDataset } from "../synthesis/pipeline/identity.js";
import { makeItem } from "../synthesis/pipeline/items.js";

const [name, share = "1", pattern = "", out] = process.argv.slice(2);
const connection = connect(process.env, console.error);
const settings = synthesisSettings.parse({});
const toolchain = toolchainOf(await loadConfig(process.env));
const request = { repository: defined(name, "a repository's name"), settings, toolchain };
const start = performance.now();

const samples = await withContext(connection.database, request, new AbortController().signal, async (whole) => {
  const { codebase } = whole;
  const isChosen = (path: string, key: string): boolean =>
    new RegExp(pattern).test(path) && draw(0, key) < Number(share);
  const symbolsIn: typeof codebase.symbolsIn = (path) =>
    codebase.symbolsIn(path).filter(({ isTest, key }) => !isTest || isChosen(path, key));
  const context = { ...whole, codebase: { ...codebase, symbolsIn } };
  const reason = await utilization.unavailable?.(context);
  if (reason !== undefined) throw new Error(reason);
  const run = {
    context,
    kind: utilization,
    dataset: identifyDataset(codebase.repository, settings),
    teacher: undefined,
  };
  const { items } = await utilization.plan(context);
  const made = await Promise.all(items.map((item, position) => makeItem(run, item, position)));
  return made.flat().map(({ sample }) => sample);
});

const distinct = [
  ...groupBy(
    samples.filter(({ verdict }) => verdict === "kept"),
    ({ fingerprint }) => fingerprint,
  ).values(),
];
const passing = samples.filter(({ reason = "" }) => !/^(?:TEST_|MISSING_|UNKNOWN_FRAMEWORK)/.test(reason));
const reasons = groupBy(samples, ({ reason }) => reason ?? "kept");
console.log(
  JSON.stringify({
    tests: samples.length,
    passing: passing.length,
    tasks: distinct.length,
    yield: Number((distinct.length / passing.length).toFixed(3)),
    constantPasses: distinct.filter(([sample]) => sample?.meta?.includes('"constantPasses":true')).length,
    ...Object.fromEntries(Array.from(reasons, ([reason, { length }]) => [reason, length])),
    seconds: Math.round((performance.now() - start) / 1000),
  }),
);
if (out) await writeFile(out, samples.map((sample) => `${JSON.stringify(sample)}\n`).join(""));
await connection.close();
