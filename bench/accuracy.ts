// Scores the graph's edges against gold files, with no database.
// Usage: node dist/bench/accuracy.js --corpora DIR --gold DIR --scorer FILE [--show N] [--under PREFIX] [NAME...]
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { resolveGraph } from "../ingest/resolve/graph.js";
import { createResolver } from "../ingest/resolve/resolver.js";
import { edgeRecord } from "../model/edge-record.js";
import { indexGraph } from "../model/graph-index.js";
import { readRepository, withCpuTime } from "./local-repository.js";

interface Score {
  readonly precision: number | null;
  readonly recall: number | null;
  readonly precision_floor: number | null;
}

const command = new Command()
  .argument("[names...]", "the corpora to score; by default, all that have gold")
  .requiredOption("--corpora <folder>", "holds a folder for each corpus")
  .requiredOption("--gold <folder>", "holds NAME.json or NAME.json.gz for each corpus")
  .requiredOption("--scorer <file>")
  .option("--show <count>", "print the scorer's own report, with this many errors of each kind")
  .option("--under <prefix>", "score only the edges that start under this path")
  .parse();
const options = command.opts<{ corpora: string; gold: string; scorer: string; show?: string; under?: string }>();
const goldFiles = new Map(readdirSync(options.gold).map((file) => [file.replace(/\.json(\.gz)?$/, ""), file]));
const scratch = mkdtempSync(join(tmpdir(), "repotutor-accuracy-"));

try {
  console.log("| Corpus | Calls P / R | Floor | Imports P / R | Inheritance P / R | CPU s: read, resolve |");
  console.log("| --- | --- | --- | --- | --- | --- |");
  for (const name of command.args.length > 0 ? command.args : goldFiles.keys()) await report(name);
} finally {
  rmSync(scratch, { recursive: true });
}

async function report(name: string): Promise<void> {
  const [inputs, readSeconds] = await withCpuTime(() => readRepository(join(options.corpora, name)));
  const [resolved, resolveSeconds] = await withCpuTime(async () => resolveGraph(await createResolver(inputs)));
  const graph = indexGraph(resolved);
  const candidate = join(scratch, "edges.jsonl");
  writeFileSync(candidate, graph.edges.map((edge) => `${JSON.stringify(edgeRecord(graph, edge))}\n`).join(""));

  const gold = join(options.gold, goldFiles.get(name) ?? `${name}.json`);
  const scope = options.under === undefined ? [] : ["--under", options.under];
  const score = (...flags: string[]): string =>
    execFileSync(options.scorer, [gold, candidate, ...scope, ...flags], { encoding: "utf8", maxBuffer: 2 ** 28 });
  const { CALLS, IMPORTS, INHERITS } = JSON.parse(score("--json")) as Partial<Record<string, Score>>;
  const times = `${readSeconds.toFixed(2)}, ${resolveSeconds.toFixed(2)}`;
  const cells = [name, pair(CALLS), share(CALLS?.precision_floor), pair(IMPORTS), pair(INHERITS), times];
  console.log(`| ${cells.join(" | ")} |`);
  if (options.show !== undefined) console.log(score("--show", options.show));
}

function pair(score: Score | undefined): string {
  return `${share(score?.precision)} / ${share(score?.recall)}`;
}

function share(value: number | null | undefined): string {
  return value?.toFixed(3) ?? "none";
}
