import { JobCancelled, JobInterrupted, JobPaused, UserError } from "../model/errors.js";

/** Prints why a command failed, and sets its exit code. Only a fault of our own gets a stack trace. */
export function reportFailure(error: unknown): void {
  if (error instanceof JobCancelled || error instanceof JobInterrupted || error instanceof JobPaused) {
    console.error(`repotutor: ${error.message} Run the same command again to resume.`);
    process.exitCode = error instanceof JobCancelled ? 130 : 75;
    return;
  }
  const isSystemError = error instanceof Error && "syscall" in error;
  if (error instanceof UserError || isSystemError) console.error(`repotutor: ${error.message}`);
  else console.error("repotutor: internal error.", error);
  process.exitCode = 1;
}
