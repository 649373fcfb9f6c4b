import { existsSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../model/errors.js";
import { causeOf, git, type GitResult, withScratchRepository } from "./git.js";

const listIgnored = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
/** Spares git a walk through folders that are never read. */
const unread = ["--exclude=node_modules/", "--exclude=site-packages/"];

/** The paths under `root` that git ignores, folders ending in `/`. As in git, a tracked file is never among them. */
export async function ignoredPaths(root: string, signal: AbortSignal): Promise<Set<string>> {
  const list = (...repository: string[]): Promise<GitResult> =>
    git(root, [...repository, ...listIgnored, ...unread], signal);

  let result: GitResult | undefined;
  if (existsSync(join(root, ".git"))) result = await list("--git-dir=.git", "--work-tree=.");
  else if (await isKeptByEnclosingCheckout(root, signal)) result = await list();
  // The folder's own .gitignore files still count where there is no checkout.
  if (result?.status !== 0) {
    result = await withScratchRepository(signal, (empty) => list(`--git-dir=${join(empty, ".git")}`, "--work-tree=."));
  }
  if (result.status !== 0) {
    throw new UserError("UNAVAILABLE", `Could not read the ignore rules of ${root}: ${causeOf(result)}.`);
  }
  return new Set(result.output.split("\0"));
}

/** A checkout that ignores the whole folder has no say in it: the user asked for it by name. */
async function isKeptByEnclosingCheckout(root: string, signal: AbortSignal): Promise<boolean> {
  const notIgnored = 1;
  return (await git(root, ["check-ignore", "--quiet", "."], signal)).status === notIgnored;
}

/** The paths that `root`'s .gitmodules declares. */
export async function submodulePaths(root: string, signal: AbortSignal): Promise<Set<string>> {
  if (!existsSync(join(root, ".gitmodules"))) return new Set();
  const { output } = await git(root, ["config", "-z", "--file=.gitmodules", "--get-regexp", "\\.path$"], signal);
  return new Set(output.split("\0").flatMap((entry) => entry.split("\n").slice(1)));
}
