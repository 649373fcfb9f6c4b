import { setFlagsFromString } from "node:v8";

/** Each flag, and the flag that puts V8's default back. Only the V8 of Node 20 has the second one. */
const tuning: readonly (readonly [tuned: string, usual: string])[] = [
  ["--no-turbo-inlining", "--turbo-inlining"],
  ...(process.versions.v8.startsWith("11.3.")
    ? [["--interrupt-budget=400000", "--interrupt-budget=67584"] as const]
    : []),
];

/**
 * Tunes V8 for work that runs a great deal of code for a few seconds. Left as it is, the optimising compiler takes
 * almost as much CPU as an ingest itself.
 */
export async function asShortRun<Result>(work: () => Promise<Result>): Promise<Result> {
  for (const [tuned] of tuning) setFlagsFromString(tuned);
  try {
    return await work();
  } finally {
    for (const [, usual] of tuning) setFlagsFromString(usual);
  }
}
