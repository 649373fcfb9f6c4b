import { hostname } from "node:os";
import { defined } from "../model/errors.js";
import type { Job, JobKind, JobState, Progress } from "../model/job.js";
import { isProcessAlive } from "../model/process.js";
import type { Database } from "./database.js";

/** An exclusive job waits for every other job of its repository. A shared one waits only for those, and for its twins. */
export type Access = "exclusive" | "shared";

export interface JobRequest {
  readonly id: string;
  readonly kind: JobKind;
  readonly repository: string;
  readonly access: Access;
  readonly input: string;
}

/** The right to run a job. Taking a job over raises its fence, which voids the lease that was held before. */
export interface Lease {
  readonly id: string;
  readonly fence: number;
}

export interface Ending {
  readonly state: Exclude<JobState, "queued" | "running">;
  readonly result?: string;
  readonly error?: string;
  readonly progress?: Progress;
}

// Long enough to outlast resolving a very large repository, which blocks the event loop.
const leaseMs = 60_000;

/** A Cypher expression for the state that users see. */
export function shownJobState(job: string): string {
  return `CASE WHEN ${job}.state IN ['queued', 'running'] AND ${job}.leaseUntil < timestamp()
    THEN 'interrupted' ELSE ${job}.state END`;
}

// WHERE takes no lock, so every change of state first writes to the node.
const locked = "SET job.lock = true REMOVE job.lock WITH job";
const lockedById = `MATCH (job:Repotutor {id: $id}) WHERE job:Job ${locked}`;
const ifLeaseHeld = `${lockedById} WHERE job.fence = $fence AND job.state IN ['queued', 'running']`;
const touch = "job.updatedAt = toString(datetime({timezone: 'UTC'}))";
const renew = `job.leaseUntil = timestamp() + ${leaseMs}, ${touch}`;
const setProgress = `job.stage = $progress.stage, job.done = toInteger($progress.done), job.total = toInteger($progress.total)`;
const takeOver = `job.state = 'queued', job.fence = coalesce(job.fence, 0) + 1, job.host = $host, job.pid = toInteger($pid),
  job.error = null, job.cancelRequested = null, ${renew}`;
const isResumable = `${shownJobState("job")} IN ['interrupted', 'paused', 'cancelled', 'failed']`;
const owner = { host: hostname(), pid: process.pid };

/** Queues a job. An unfinished job with the same input is picked up instead of being left behind. */
export async function queueJob(database: Database, request: JobRequest): Promise<Lease> {
  const [lease] = await database.write<Lease>(
    `CALL () {
       MATCH (job:Repotutor:Job {repository: $repository, kind: $kind, input: $input}) WHERE job.state <> 'succeeded'
       ${locked} WHERE ${isResumable}
       RETURN coalesce(min(job.id), $id) AS id
     }
     MERGE (job:Repotutor {id: id})
     ON CREATE SET job:Job, job.kind = $kind, job.repository = $repository, job.access = $access, job.input = $input,
       job.createdAt = toString(datetime({timezone: 'UTC'}))
     SET ${takeOver}
     RETURN job.id AS id, job.fence AS fence`,
    { ...request, ...owner },
  );
  return defined(lease);
}

/** Gives nothing if the job has succeeded, or is still alive. */
export async function requeueJob(database: Database, id: string): Promise<Lease | undefined> {
  const [lease] = await database.write<Lease>(
    `${lockedById} WHERE ${isResumable} SET ${takeOver} RETURN job.id AS id, job.fence AS fence`,
    { id, ...owner },
  );
  return lease;
}

/** Starts a queued job unless a live rival is running. A rival whose lease has expired is fenced off. */
export async function tryStartJob(database: Database, lease: Lease): Promise<boolean> {
  const started = await database.write(
    `MERGE (gate:Repotutor {id: 'job-gate'}) SET gate.lock = true REMOVE gate.lock
     WITH gate ${ifLeaseHeld}
     OPTIONAL MATCH (rival:Repotutor:Job {repository: job.repository, state: 'running'})
     WHERE rival <> job AND ('exclusive' IN [job.access, rival.access] OR rival.input = job.input)
     SET rival.lock = true REMOVE rival.lock
     WITH job, collect(rival) AS rivals
     WHERE all(rival IN rivals WHERE rival.leaseUntil < timestamp())
     FOREACH (rival IN rivals | SET rival.fence = rival.fence + 1)
     SET job.state = 'running', ${renew}
     RETURN job.id`,
    { ...lease },
  );
  return started.length > 0;
}

export async function renewLease(
  database: Database,
  lease: Lease,
  progress: Progress | undefined,
): Promise<"held" | "cancelled" | "lost"> {
  const [row] = await database.write<{ cancelled: boolean | null }>(
    `${ifLeaseHeld} SET ${renew}, ${setProgress} RETURN job.cancelRequested AS cancelled`,
    { ...lease, progress: progress ?? {} },
  );
  return !row ? "lost" : row.cancelled ? "cancelled" : "held";
}

export async function endJob(database: Database, lease: Lease, ending: Ending): Promise<void> {
  const { state, result = null, error = null, progress = {} } = ending;
  await database.write(
    `${ifLeaseHeld} SET job.state = $state, job.result = $result, job.error = $error, ${setProgress}, ${touch}`,
    { ...lease, state, result, error, progress },
  );
}

/** A live job stops at its next heartbeat. One that nobody is running is cancelled here and now. */
export async function requestCancel(database: Database, id: string): Promise<void> {
  await database.write(
    `${lockedById} WITH job, ${shownJobState("job")} AS state WHERE state IN ['queued', 'running', 'interrupted', 'paused']
     SET job.cancelRequested = true, ${touch},
       job.state = CASE WHEN state IN ['interrupted', 'paused'] THEN 'cancelled' ELSE state END`,
    { id },
  );
}

/** Ends the leases of this machine's dead processes, so that nobody waits a minute after a `kill -9`. */
export async function expireOrphanedJobs(database: Database, repository: string): Promise<boolean> {
  const live = await database.read<Lease & { pid: number }>(
    `MATCH (job:Repotutor:Job {repository: $repository, host: $host})
     WHERE job.state IN ['queued', 'running'] AND job.leaseUntil >= timestamp()
     RETURN job.id AS id, job.fence AS fence, job.pid AS pid`,
    { repository, ...owner },
  );
  const orphans = live.filter(({ pid }) => !isProcessAlive(pid));
  for (const orphan of orphans) await database.write(`${ifLeaseHeld} SET job.leaseUntil = 0`, { ...orphan });
  return orphans.length > 0;
}

export async function readJob(database: Database, id: string): Promise<Job | undefined> {
  const [row] = await database.read<{ stored: Omit<Job, "progress"> & Partial<Progress>; state: JobState }>(
    `MATCH (job:Repotutor {id: $id}) WHERE job:Job RETURN properties(job) AS stored, ${shownJobState("job")} AS state`,
    { id },
  );
  if (!row) return undefined;
  const { kind, repository, input, result, error, createdAt, updatedAt, stage, done = 0, total } = row.stored;
  const progress = stage === undefined ? undefined : { stage, done, total };
  return { id, kind, repository, state: row.state, input, result, error, progress, createdAt, updatedAt };
}
