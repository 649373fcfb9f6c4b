import type { Command } from "commander";
import { JobCancelled, JobInterrupted, JobPaused, messageOf, UserError } from "../../model/errors.js";
import type { SynthesisSettings } from "../../model/settings/synthesis.js";
import { addSynthesisOptions, type SynthesisOptions, synthesisSettingsFrom } from "../dataset-options.js";
import { describeExport } from "../dataset-summary.js";
import { addExportOptions, type ExportOptions, exportTargetFrom } from "../export-options.js";
import { addIngestOptions, describeIngest, ingestInput, type IngestOptions } from "../ingest-options.js";
import { type Invocation, invoke } from "../invoke.js";
import { runSynthesis } from "./synthesize.js";

type BuildOptions = IngestOptions & SynthesisOptions & ExportOptions;

/** What became of one source. */
interface Built {
  readonly result: object;
  readonly text: string;
  readonly dataset?: string;
}

export function defineBuild(program: Command): void {
  addSynthesisOptions(addIngestOptions(addExportOptions(program.command("build"))))
    .description("turn repositories into a dataset folder: ingest, synthesize and export")
    .argument("<source...>", "a folder or a git URL")
    .action((sources: string[], options: BuildOptions, command: Command) =>
      invoke(command, (invocation) => build(invocation, sources, options)),
    );
}

async function build(invocation: Invocation, sources: readonly string[], options: BuildOptions): Promise<void> {
  const { config, runJob, notify, print } = invocation;
  if (sources.length > 1 && options.name !== undefined) {
    throw new UserError("INVALID_INPUT", "--name names one repository, so it cannot go with several sources.");
  }
  const settings = await synthesisSettingsFrom(config, options);
  const target = options.dryRun || options.preview ? undefined : await exportTargetFrom(config, options);

  const built: Built[] = [];
  const failed: { source: string; error: string }[] = [];
  for (const source of sources) {
    try {
      built.push(await buildOne(invocation, source, settings, options));
    } catch (error) {
      if (sources.length === 1 || stopsEverySource(error)) throw error;
      const { withoutCredentials } = await import("../../ingest/sources/source.js");
      const failure = { source: withoutCredentials(source), error: messageOf(error) };
      notify(`repotutor: ${failure.source}: ${failure.error}`);
      failed.push(failure);
    }
  }

  const datasets = built.flatMap(({ dataset }) => dataset ?? []);
  const { exportOperation } = await import("../../jobs/operations/export.js");
  const exported = target && datasets.length > 0 ? await runJob(exportOperation, { ...target, datasets }) : undefined;
  const texts = [...built.map(({ text }) => text), ...(exported ? [describeExport(exported)] : [])];
  print({ repositories: built.map(({ result }) => result), failed, export: exported }, texts.join("\n\n"));
  if (failed.length > 0) {
    const names = failed.map(({ source }) => source).join(", ");
    throw new UserError("INVALID_INPUT", `Left out ${failed.length} of ${sources.length} sources: ${names}`);
  }
}

async function buildOne(
  invocation: Invocation,
  source: string,
  settings: SynthesisSettings,
  options: BuildOptions,
): Promise<Built> {
  const { ingestOperation } = await import("../../jobs/operations/ingest.js");
  const ingest = await invocation.runJob(ingestOperation, await ingestInput(invocation.config, source, options));
  const [synthesis, text] = await runSynthesis(invocation, { repository: ingest.name, settings }, options);
  return {
    result: { ingest, synthesis },
    text: `${describeIngest(ingest)}\n${text}`,
    dataset: "dataset" in synthesis ? synthesis.dataset : undefined,
  };
}

function stopsEverySource(error: unknown): boolean {
  return error instanceof JobCancelled || error instanceof JobInterrupted || error instanceof JobPaused;
}
