import { type Child, count, element, table } from "./dom.js";

export interface JobRow {
  readonly kind: string;
  readonly repositoryName: string;
  readonly state: string;
  readonly stage: string | null;
  readonly done: number | null;
  readonly total: number | null;
  readonly error: string | null;
}

export const jobsField =
  "jobs(sort: [{ updatedAt: DESC }], limit: 10) { kind repositoryName state stage done total error }";

export function jobPanel(jobs: readonly JobRow[]): HTMLElement[] {
  const rows = jobs.map((job) => [job.kind, job.repositoryName, job.state, progressOf(job)]);
  return [element("h2", "", "Jobs"), table(["job", "repository", "state", ""], rows)];
}

function progressOf({ state, stage, done, total, error }: JobRow): Child {
  if (state !== "running") return error ?? "";
  if (!total) return stage ?? "";
  const meter = Object.assign(document.createElement("progress"), { max: total, value: done ?? 0 });
  return element("div", "", `${stage} ${count(done ?? 0)} of ${count(total)}`, meter);
}
