import type { Command } from "commander";
import { addIngestOptions, describeIngest, ingestInput, type IngestOptions } from "../ingest-options.js";
import { invoke } from "../invoke.js";

export function defineIngest(program: Command): void {
  addIngestOptions(program.command("ingest"))
    .description("store a repository's code graph, or bring it up to date")
    .argument("<source>", "a folder or a git URL")
    .action((source: string, options: IngestOptions, command: Command) =>
      invoke(command, async ({ config, runJob, print }) => {
        const { ingestOperation } = await import("../../jobs/operations/ingest.js");
        const result = await runJob(ingestOperation, await ingestInput(config, source, options));
        print(result, describeIngest(result));
      }),
    );
}
