import type { FileRole, SkippedPath, SourceFile } from "../../model/graph.js";

/** A file that is to be read. It is plain data, so that it can be sent to a worker thread. */
export interface ListedFile {
  readonly path: string;
  readonly language: string;
  /** What the path suggests. The text may yet show that the file is generated. */
  readonly role: FileRole;
  /** The user chose the role, so the text cannot change it. */
  readonly roleIsFixed: boolean;
  readonly inFocus: boolean;
  readonly bytes: number;
}

export interface Listing {
  /** In order of path. */
  readonly files: readonly ListedFile[];
  readonly skipped: readonly SkippedPath[];
  readonly licence?: string;
}

/** `file` is absent if it was left out, and `skipped` is present if it was left out or changed in reading. */
export interface ReadResult {
  readonly file?: SourceFile;
  readonly skipped?: SkippedPath;
}

/** Gives the system's code and not its message, which would put a path of this machine into an export. */
export function unreadable(path: string, error: unknown): SkippedPath {
  return { path, reason: `could not be read (${(error as NodeJS.ErrnoException).code})` };
}
