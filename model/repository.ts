import type { SkippedPath } from "./graph.js";

/** A repository whose ingest has finished. */
export interface Repository {
  readonly name: string;
  /** A folder's absolute path, or a git URL without credentials. */
  readonly origin: string;
  readonly commit?: string;
  /** The SPDX ids of its licence files, with commas between them. `NOASSERTION` is one that was not recognised. */
  readonly licence?: string;
  /** A hash of the whole graph and its text: equal revisions give equal datasets. */
  readonly revision: string;
  readonly ingestedAt: string;
  readonly fileCount: number;
  readonly symbolCount: number;
  readonly edgeCount: number;
  readonly skipped: readonly SkippedPath[];
}
