import { resolve } from "node:path";
import type { Config } from "../jobs/config.js";
import type { IngestInput } from "../jobs/operations/ingest.js";
import { UserError } from "../model/errors.js";
import type { Job } from "../model/job.js";
import type { SynthesisSettings } from "../model/settings/synthesis.js";
import type { ModelSettings } from "../model/settings/teacher.js";
import type { Permissions } from "../resolvers/context.js";
import type { SynthesisRequest } from "../synthesis/context.js";
import type { ExportRequest } from "../synthesis/export/export.js";
import { permittedOutput, permittedSource } from "./file-access.js";

export function permissionsOf(config: Config): Permissions {
  return {
    source: (name) => permittedSource(config.server, name),
    output: (out) => permittedOutput(config.server, out),
    assertOffered: (settings) => assertOffered(config, settings),
    assertResumable: (job) => assertResumable(config, job),
  };
}

/** The command line has no such limits, and its jobs are stored beside the API's. */
async function assertResumable(config: Config, job: Job): Promise<void> {
  const { server } = config;
  switch (job.kind) {
    case "ingest": {
      const input = JSON.parse(job.input) as IngestInput;
      await permittedSource(server, input);
      return;
    }
    case "export": {
      const { out } = JSON.parse(job.input) as ExportRequest;
      await permittedOutput(server, resolve(out));
      return;
    }
    case "synthesize":
      return assertOffered(config, (JSON.parse(job.input) as SynthesisRequest).settings);
    case "deleteRepository":
    case "deleteDataset":
      return;
  }
}

function assertOffered({ teachers, teaching }: Config, { teaching: chosen }: SynthesisSettings): void {
  if (chosen === undefined) return;
  const offered = Object.values(teachers).map(identityOf);
  if (![chosen.teacher, chosen.judge ?? chosen.teacher].every((model) => offered.includes(identityOf(model)))) {
    throw new UserError("FORBIDDEN", "The job uses a model that the operator does not offer to callers.");
  }
  if ((chosen.tokenBudget ?? Infinity) > (teaching.tokenBudget ?? Infinity)) {
    throw new UserError("FORBIDDEN", "The job's token budget is above the one that the operator allows callers.");
  }
}

function identityOf({ model, baseUrl, apiKeyEnv }: ModelSettings): string {
  return JSON.stringify([model, baseUrl, apiKeyEnv]);
}
