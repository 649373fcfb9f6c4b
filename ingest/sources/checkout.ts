import { mkdir, realpath, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { UserError } from "../../model/errors.js";
import { causeOf, git, withScratchRepository } from "./git.js";
import { redactSecrets } from "./secrets/redact.js";
import { type Source, withoutCredentials } from "./source.js";

export interface Checkout {
  /** A real path. */
  readonly root: string;
  /** Absent for a folder that git does not track. */
  readonly commit?: string;
}

type Remote = NonNullable<Source["remote"]>;

/** Lends the source's files. What had to be fetched is removed afterwards. */
export async function withCheckout<T>(
  { origin, remote }: Source,
  signal: AbortSignal,
  work: (checkout: Checkout) => Promise<T>,
): Promise<T> {
  if (remote === undefined) return work({ root: origin, commit: await commitOf(origin, signal) });
  return withScratchRepository(signal, async (folder) => {
    await checkOut(folder, remote, signal);
    return work({ root: await realpath(folder), commit: await commitOf(folder, signal) });
  });
}

async function commitOf(folder: string, signal: AbortSignal): Promise<string | undefined> {
  // The second name fails for a folder that merely lies inside someone else's checkout.
  const { status, output } = await git(folder, ["rev-parse", "HEAD", "HEAD:./"], signal);
  return status === 0 ? output.split("\n")[0] : undefined;
}

async function checkOut(folder: string, remote: Remote, signal: AbortSignal): Promise<void> {
  const { address, ref } = remote;
  const fetch = ["fetch", "--progress", "--no-tags", "--no-recurse-submodules", "--no-auto-gc"];
  let revision = "FETCH_HEAD";
  let result = await git(folder, [...fetch, "--depth=1", "--", address, ref], signal);
  if (/does not support shallow/.test(result.errors)) {
    result = await git(folder, [...fetch, "--", address, ref], signal);
  }
  if (result.status !== 0 && /^[\da-f]{4,64}$/i.test(ref)) {
    // A server hands out no commit by an abbreviated name, so look for it in the whole history.
    result = await git(folder, [...fetch, "--", address, "refs/heads/*:refs/all/*", "refs/tags/*:refs/tags/*"], signal);
    revision = ref;
  }
  if (result.status === 0) {
    // Outranks the repository's .gitattributes, which could call on any filter that the user has installed.
    await mkdir(join(folder, ".git/info"), { recursive: true });
    await writeFile(join(folder, ".git/info/attributes"), "* -filter\n");
    result = await git(folder, ["checkout", "--progress", "--detach", `${revision}^{commit}`, "--"], signal);
  }
  if (result.status !== 0) throw fetchFailure(remote, causeOf(result));
}

function fetchFailure({ address, ref }: Remote, cause: string): UserError {
  const origin = withoutCredentials(address);
  if (/find remote ref|invalid reference/.test(cause)) {
    return new UserError("NOT_FOUND", `${origin} has no branch, tag or commit "${ref}".`, ["ref"]);
  }
  const safeCause = redactSecrets(cause.replaceAll(/\w+:\/\/[^\s']+/g, withoutCredentials));
  return new UserError("UNAVAILABLE", `Could not fetch ${origin}: ${safeCause}. Check that git can clone it.`);
}
