// Times each teacher-free kind, made and stored, and then its export, on a repository that is already ingested.
// Usage: node dist/bench/synthesis.js REPOSITORY [KIND...]
import { randomInt } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sum } from "../model/collections.js";
import { defined } from "../model/errors.js";
import { exportSettings } from "../model/settings/export.js";
import { packings, synthesisSettings } from "../model/settings/synthesis.js";
import { connect } from "../store/connection.js";
import { deleteDataset, requireDataset } from "../store/datasets/datasets.js";
import { exportDatasets } from "../synthesis/export/export.js";
import { kinds } from "../synthesis/kinds/index.js";
import { synthesize } from "../synthesis/synthesize.js";

const [name, ...chosen] = process.argv.slice(2);
const repository = defined(name, "a repository's name");
const connection = connect(process.env, console.error);
const { database } = connection;
const { signal } = new AbortController();
const scratch = await mkdtemp(join(tmpdir(), "repotutor-bench-"));

const secondsSince = (start: number): number => Number(((performance.now() - start) / 1000).toFixed(2));

async function measure(kind: string, packing: string | undefined): Promise<object> {
  // A fresh seed, so that no dataset of the user's is reused or deleted.
  const settings = synthesisSettings.parse({ kinds: [kind], packing, seed: randomInt(2 ** 20, 2 ** 31) });
  let start = performance.now();
  let loading = 0;
  const report = ({ stage }: { stage: string }): void => {
    if (!stage.startsWith("planning")) return;
    loading = secondsSince(start);
    start = performance.now();
  };
  const { dataset, kinds: reports } = await synthesize(database, { repository, settings }, { signal, report });
  const making = secondsSince(start);
  const { planned, kept, figures } = defined(reports[0]);

  start = performance.now();
  const request = { datasets: [dataset], out: join(scratch, dataset), settings: exportSettings.parse({}) };
  const { outputs } = kept > 0 ? await exportDatasets(database, request, { signal, report }) : { outputs: [] };
  const exporting = secondsSince(start);
  await deleteDataset(database, await requireDataset(database, dataset), signal);

  const { codeTokens, corpusTokens } = figures;
  return {
    kind: packing ? `${kind} ${packing}` : kind,
    kept,
    tokens: sum(outputs, ({ tokens }) => tokens),
    "load s": loading,
    "make s": making,
    "samples/s": Math.round(planned / making),
    "export s": exporting,
    "rows/s": Math.round(kept / exporting),
    ...(codeTokens && corpusTokens && { "x corpus": Number((codeTokens / corpusTokens).toFixed(2)) }),
  };
}

const results = [];
for (const kind of chosen.length > 0 ? chosen : kinds.map((known) => known.name)) {
  for (const packing of kind === "cpt" ? packings : [undefined]) results.push(await measure(kind, packing));
}
console.table(results);
console.log(`Peak memory: ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`);
await rm(scratch, { recursive: true });
await connection.close();
