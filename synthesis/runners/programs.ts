import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, sep } from "node:path";
import { unique } from "../../model/collections.js";
import { UserError } from "../../model/errors.js";
import type { Mount } from "../sandbox/backend.js";
import type { Site } from "./framework.js";

/**
 * Proves that a program named in the settings starts in the sandbox, and gives the mounts that it needs: for
 * `PREFIX/bin/program`, the prefix, and that of the program which it links to.
 */
export async function findProgram(site: Site, setting: "python" | "node" | "compiler"): Promise<Mount[]> {
  const program = site.settings[setting];
  const paths = isAbsolute(program) && existsSync(program) ? [program, realpathSync(program)] : [];
  const prefixes = unique(paths.map((path) => dirname(dirname(path))));
  const mounts = mountsOf(prefixes.filter((prefix) => !/^\/(?:usr(?:\/.*)?)?$/.test(prefix)));
  const { exitCode } = await site.run({ command: [program, "--version"], mounts });
  if (exitCode === 0) return mounts;
  throw new UserError(
    "UNAVAILABLE",
    `The sandbox cannot start the program that runners.${setting} names. Install it, or give its full path there.`,
  );
}

/** Each folder at its own path. These follow from a file that the operator named, so none may hold the home folder. */
export function mountsOf(folders: readonly string[]): Mount[] {
  const real = (path: string): string => join(existsSync(path) ? realpathSync(path) : path, sep);
  if (folders.some((folder) => real(homedir()).startsWith(real(folder)))) {
    throw new UserError(
      "UNAVAILABLE",
      "A program or library that runners names would show your home folder in the sandbox. Move it to a folder of its own.",
    );
  }
  return unique(folders).map((folder) => ({ source: folder, target: folder }));
}
