import { z } from "zod";

const count = z.int().min(1);

/** The operator's alone: no API caller can set any of these. */
export const sandboxSettings = z
  .strictObject({
    backend: z.enum(["bubblewrap", "docker", "podman"]).default("bubblewrap"),
    /** For a container: an image that is already on the machine, and holds the toolchain. */
    image: z
      .string()
      .regex(/^\w\S*$/, "Expected an image name")
      .optional(),
    /** Further options for `docker run` or `podman run`, such as `--runtime=runc`. */
    containerOptions: z.array(z.string()).default([]),
    /** Folders that code may read, such as a conda environment or a build cache. */
    readable: z.array(z.string().min(1)).default([]),
    timeoutSeconds: z.number().positive().default(60),
    memoryMegabytes: count.default(4096),
    /** Threads count too. */
    maxProcesses: count.default(256),
    maxOutputKilobytes: count.default(1024),
    maxFileMegabytes: count.default(1024),
  })
  .refine(({ backend, image }) => backend === "bubblewrap" || image !== undefined, {
    path: ["image"],
    error: "A container back end needs an image",
  });

export type SandboxSettings = z.output<typeof sandboxSettings>;
