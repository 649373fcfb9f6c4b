import { z } from "zod";

const path = z.string().min(1);
const words = z.array(z.string().min(1)).default([]);

/** The operator's alone, like the sandbox's settings: they name programs to run and folders to show. */
export const runnerSettings = z.strictObject({
  /** A command in the sandbox, or the path of an environment's interpreter. */
  python: path.default("python3"),
  node: path.default("node"),
  /** Absent: the checkout's own `node_modules`. */
  nodeModules: path.optional(),
  compiler: path.default("g++"),
  /** They come last, and so override what was found. */
  compilerFlags: words,
  /** Absent: the repository's own, or else one that CMake writes. */
  compileCommands: path.optional(),
  /** Paths of prebuilt libraries, and linker options such as `-lz`. */
  libraries: words,
  precompileHeaders: z.boolean().default(true),
  /** The most trials in one sandbox run. */
  batchSize: z.int().min(1).max(200).default(160),
  /** Sandbox runs at once. Absent: half of the cores. */
  jobs: z.int().min(1).optional(),
  environment: z.record(z.string().regex(/^\w+$/), z.string()).default({}),
});

export type RunnerSettings = z.output<typeof runnerSettings>;
