import { deleteDatasetOperation } from "../jobs/operations/delete-dataset.js";
import { deleteRepositoryOperation } from "../jobs/operations/delete-repository.js";
import { exportOperation } from "../jobs/operations/export.js";
import { ingestOperation } from "../jobs/operations/ingest.js";
import { synthesizeOperation } from "../jobs/operations/synthesize.js";
import { UserError } from "../model/errors.js";
import type { Job } from "../model/job.js";
import { exportSettings } from "../model/settings/export.js";
import { ingestSettings } from "../model/settings/ingest.js";
import { parseSettings } from "../model/settings/parse.js";
import type { Context, Resolver } from "./context.js";
import { loadNode } from "./nodes.js";
import { type SynthesisInput, synthesisRequest } from "./synthesis-input.js";

interface JobPayload {
  readonly jobId?: string;
  readonly userErrors: readonly Pick<UserError, "code" | "field" | "message">[];
}

interface IngestInput {
  readonly source: string;
  readonly ref?: string | null;
  readonly name?: string | null;
}

interface ExportInput {
  readonly datasets: readonly string[];
  readonly out: string;
}

function jobMutation<Arguments extends object>(
  act: (values: Arguments, context: Context) => Promise<Job>,
): Resolver<unknown, Arguments> {
  return async (_, values, context): Promise<JobPayload> => {
    try {
      return { jobId: (await act(values, context)).id, userErrors: [] };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const { code, message, field } = error;
      return { userErrors: [{ code, message, field: field && "input" in values ? ["input", ...field] : field }] };
    }
  };
}

const job: Resolver<JobPayload> = ({ jobId }, _, context, info) => jobId && loadNode(context, info, jobId);

export const mutationResolvers = {
  Mutation: {
    ingestRepository: jobMutation<{ input: IngestInput }>(async ({ input }, { config, permissions, jobs }) => {
      const { source, ref, name, ...settings } = input;
      return jobs.start(ingestOperation, {
        ...(await permissions.source({ source, ref: ref ?? undefined })),
        name: name ?? undefined,
        settings: parseSettings(ingestSettings, config.ingest, settings),
      });
    }),
    deleteRepository: jobMutation<{ name: string; confirmed: boolean }>(({ name, confirmed }, { jobs }) =>
      jobs.start(deleteRepositoryOperation, { repository: name, confirmed }),
    ),
    synthesizeDataset: jobMutation<{ input: SynthesisInput }>(({ input }, { config, jobs }) =>
      jobs.start(synthesizeOperation, synthesisRequest(config, input)),
    ),
    exportDataset: jobMutation<{ input: ExportInput }>(async ({ input }, { config, permissions, jobs }) => {
      const { datasets, out, ...settings } = input;
      return jobs.start(exportOperation, {
        datasets,
        out: await permissions.output(out),
        settings: parseSettings(exportSettings, config.export, settings),
      });
    }),
    deleteDataset: jobMutation<{ id: string }>(({ id }, { jobs }) =>
      jobs.start(deleteDatasetOperation, { dataset: id }),
    ),
    cancelJob: jobMutation<{ id: string }>(({ id }, { jobs }) => jobs.cancel(id)),
    resumeJob: jobMutation<{ id: string }>(async ({ id }, { permissions, jobs }) => {
      await permissions.assertResumable(await jobs.get(id));
      return jobs.resume(id);
    }),
  },
  JobPayload: { job },
};
