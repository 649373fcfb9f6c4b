// Scores the API checker on labelled snippets, with no database.
// Usage: node dist/bench/checker.js --codebases DIR --cases DIR [--show N] [NAME...]
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { verdictOn } from "../ingest/check/verdicts.js";
import type { Verdict } from "../ingest/check/verdicts.js";
import { createResolver } from "../ingest/resolve/resolver.js";
import type { Snippet } from "../model/sample.js";
import { readRepository, withCpuTime } from "./local-repository.js";

interface Case extends Snippet {
  readonly id: string;
  readonly label: "valid" | "hallucinated";
  readonly evidence?: unknown;
}

const command = new Command()
  .argument("[names...]", "the codebases to score; by default, all that have cases")
  .requiredOption("--codebases <folder>", "holds a folder for each codebase")
  .requiredOption("--cases <folder>", "holds NAME.*.jsonl for each codebase, with {id, language, code, label} lines")
  .option("--show <count>", "print this many misjudged cases of each label", Number, 0)
  .parse();
const options = command.opts<{ codebases: string; cases: string; show: number }>();

console.log("| Codebase | Hallucinated: caught | Valid: flagged | Snippets a CPU second |");
console.log("| --- | --- | --- | --- |");
for (const file of readdirSync(options.cases).filter((name) => name.endsWith(".jsonl"))) {
  const [name = file] = file.split(".");
  if (command.args.length === 0 || command.args.includes(name)) await report(name, join(options.cases, file));
}

async function report(name: string, casesPath: string): Promise<void> {
  const lines = readFileSync(casesPath, "utf8").trim().split("\n");
  const cases = lines.map((line) => JSON.parse(line) as Case);
  const resolver = await createResolver(await readRepository(join(options.codebases, name)));
  const [judged, seconds] = await withCpuTime(async () => {
    const results: (Case & Verdict)[] = [];
    for (const one of cases) results.push({ ...one, ...(await verdictOn(resolver, one)) });
    return results;
  });

  const valid = judged.filter(({ label }) => label === "valid");
  const invented = judged.filter(({ label }) => label === "hallucinated");
  console.log(`| ${name} | ${flagged(invented)} | ${flagged(valid)} | ${Math.round(cases.length / seconds)} |`);
  for (const { id, problems } of valid.filter(({ ok }) => !ok).slice(0, options.show)) {
    console.log("flagged", id, problems.map(({ line, message }) => `${line}: ${message}`).join(" "));
  }
  for (const { id, evidence } of invented.filter(({ ok }) => ok).slice(0, options.show)) {
    console.log("missed", id, JSON.stringify(evidence));
  }
}

function flagged(verdicts: readonly Verdict[]): string {
  const count = verdicts.filter(({ ok }) => !ok).length;
  return `${((100 * count) / verdicts.length).toFixed(2)}% (${count} of ${verdicts.length})`;
}
