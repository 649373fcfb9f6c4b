// Makes single_hop of a stored repository with no teacher, and measures its speed, its truth and its wording.
// Usage: node dist/bench/single-hop.js --gold FILE --scorer FILE [--count N] REPOSITORY
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { sum } from "../model/collections.js";
import type { EdgeRecord } from "../model/edge-record.js";
import type { Chat } from "../model/sample.js";
import { synthesisSettings } from "../model/settings/synthesis.js";
import { connect } from "../store/connection.js";
import { deleteDataset, requireDataset } from "../store/datasets/datasets.js";
import { readSamples } from "../store/datasets/samples.js";
import { synthesize } from "../synthesis/synthesize.js";
import { withCpuTime } from "./local-repository.js";
import { wordingAccuracy } from "./wording-classifier.js";

interface Row {
  readonly prompt: string;
  readonly form: string;
  readonly holds?: boolean;
  readonly edge?: EdgeRecord;
}

/** How many edges the scorer gave each verdict. */
type Verdicts = Record<"correct" | "optional" | "false" | "unjudged", number>;

const command = new Command()
  .argument("<repository>", "the name that it was ingested under")
  .requiredOption("--gold <file>")
  .requiredOption("--scorer <file>")
  .option("--count <samples>", "how many to make", "20000")
  .parse();
const options = command.opts<{ gold: string; scorer: string; count: string }>();
const [repository = ""] = command.args;
const connection = connect(process.env, console.error);
const { database } = connection;
const { signal } = new AbortController();
const scratch = mkdtempSync(join(tmpdir(), "repotutor-single-hop-"));

try {
  const settings = synthesisSettings.parse({ kinds: ["single_hop"], counts: { single_hop: Number(options.count) } });
  const start = performance.now();
  const [{ dataset, reused }, cpuSeconds] = await withCpuTime(() =>
    synthesize(database, { repository, settings }, { signal, report: () => undefined }),
  );
  const seconds = (performance.now() - start) / 1000;
  const rows = await keptRows(dataset);
  if (!reused) await deleteDataset(database, await requireDataset(database, dataset), signal);

  const positives = verdictsOn(rows.filter(({ holds }) => holds === true));
  const negatives = verdictsOn(rows.filter(({ holds }) => holds === false));
  const yesNo = rows.filter(({ form }) => form === "yes_no");
  console.table({
    [repository]: {
      samples: rows.length,
      "a second": reused ? "stored already" : Math.round(rows.length / seconds),
      "a CPU second": reused ? "stored already" : Math.round(rows.length / cpuSeconds),
      "positives true": share(positives.correct + positives.optional, positives.false),
      "positives unjudged": positives.unjudged,
      // An edge that the oracle allows or cannot rule out counts against a negative.
      "negatives true": share(negatives.false, negatives.correct + negatives.optional + negatives.unjudged),
      "wording predicts": wordingAccuracy(
        yesNo.map(({ prompt, holds }) => ({ text: prompt, label: holds === true })),
      ).toFixed(3),
    },
  });
} finally {
  rmSync(scratch, { recursive: true });
  await connection.close();
}

async function keptRows(dataset: string): Promise<Row[]> {
  const rows: Row[] = [];
  for await (const page of readSamples(database, { dataset, kind: "single_hop" }, ["verdict", "content", "meta"])) {
    for (const { verdict, content = "", meta = "" } of page) {
      if (verdict === "kept") rows.push({ ...(JSON.parse(meta) as Row), prompt: (JSON.parse(content) as Chat).prompt });
    }
  }
  return rows;
}

function verdictsOn(rows: readonly Row[]): Verdicts {
  const candidate = join(scratch, "edges.jsonl");
  writeFileSync(candidate, rows.map(({ edge }) => (edge ? `${JSON.stringify(edge)}\n` : "")).join(""));
  const report = execFileSync(options.scorer, [options.gold, candidate, "--json"], { encoding: "utf8" });
  const byKind = Object.values(JSON.parse(report) as Record<string, Verdicts>);
  const total = (verdict: keyof Verdicts): number => sum(byKind, (verdicts) => verdicts[verdict]);
  return { correct: total("correct"), optional: total("optional"), false: total("false"), unjudged: total("unjudged") };
}

function share(right: number, wrong: number): string {
  return `${(right / (right + wrong)).toFixed(4)} of ${right + wrong}`;
}
