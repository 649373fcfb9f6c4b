import { isUtf8 } from "node:buffer";
import { existsSync } from "node:fs";
import { chmod, mkdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join, posix } from "node:path";
import { execa } from "execa";
import type { Codebase } from "../../ingest/codebase.js";
import { languageOf } from "../../ingest/languages/index.js";
import { withCheckout } from "../../ingest/sources/checkout.js";
import { readSourceFile } from "../../ingest/sources/read.js";
import { redactSecrets } from "../../ingest/sources/secrets/redact.js";
import { isGitUrl, locateSource } from "../../ingest/sources/source.js";
import { walk } from "../../ingest/sources/walk.js";
import { UserError } from "../../model/errors.js";

/** Where the copy appears in the sandbox. */
export const repositoryFolder = "/repo";

/** The ingested text and the data files around it, with secrets removed. */
export interface SourceCopy {
  readonly root: string;
  /** The checkout's folders of installed packages, which are not copied: the host's path by the repository's. */
  readonly packageFolders: ReadonlyMap<string, string>;
}

const maxDataBytes = 16 * 2 ** 20;
const credentialFile =
  /(?:^|\/)(?:\.env(?:\.[^/]*)?|\.envrc|\.(?:npm|yarn|net|pypi)rc|\.git-credentials|\.pgpass|\.htpasswd|id_(?:rsa|dsa|ecdsa|ed25519)|(?:credentials|secrets?)(?:\.(?:json|ya?ml|toml|ini))?|[^/]*\.(?:pem|key|p12|pfx|jks|keystore|kdbx|tfstate|tfvars))$|(?:^|\/)\.(?:ssh|aws|gnupg|kube|docker)\//i;

/** Throws a UserError if the source is gone, or is no longer what was ingested. */
export async function copySource(codebase: Codebase, target: string, signal: AbortSignal): Promise<SourceCopy> {
  const { origin, commit } = codebase.repository;
  const isFolder = !isGitUrl(origin);
  if (isFolder && !existsSync(origin)) throw unusable("Its source folder is gone");
  const changed = isFolder ? changedFile(codebase, origin) : undefined;
  if (changed !== undefined && commit === undefined) throw unusable(`${changed} has changed since it was ingested`);
  const source = locateSource(origin, isFolder && changed === undefined ? undefined : commit);

  return withCheckout(source, signal, async ({ root }) => {
    const differing = source.remote && changedFile(codebase, root);
    if (differing !== undefined) throw unusable(`${differing} has changed since it was ingested`);
    const tree = await walk(root, exclusionsOf(codebase), signal);
    for (const { path } of codebase.files) await place(target, path, codebase.text(path));
    for (const path of tree.files) {
      signal.throwIfAborted();
      if (codebase.file(path) || languageOf(path) || credentialFile.test(path)) continue;
      await copyData(root, target, path).catch(() => undefined);
    }
    // With no closing slash it is a link, which could lead anywhere on the host.
    const installed = tree.skipped
      .filter(({ path, reason }) => reason === "installed packages" && path.endsWith("node_modules/") && !source.remote)
      .map(({ path }) => path.slice(0, -1));
    for (const path of ["node_modules", ...installed]) await mkdir(join(target, path), { recursive: true });
    await execa("chmod", ["-R", "a+rX", target]);
    return { root: target, packageFolders: new Map(installed.map((path) => [path, join(root, path)])) };
  });
}

/** Lends files a place in the copy, since tests find their fixtures and imports by where they lie. */
export async function withFilesIn<Result>(
  { root }: SourceCopy,
  files: ReadonlyMap<string, string>,
  use: () => Promise<Result>,
): Promise<Result> {
  try {
    for (const [path, text] of files) {
      await place(root, path, text);
      await chmod(join(root, path), 0o644);
    }
    return await use();
  } finally {
    for (const path of files.keys()) await rm(join(root, path), { force: true });
  }
}

function unusable(cause: string): UserError {
  return new UserError("UNAVAILABLE", `${cause}, so nothing was run. Ingest the repository again.`);
}

function changedFile({ files }: Codebase, root: string): string | undefined {
  return files.find((file) => readSourceFile(root, { ...file, roleIsFixed: true, bytes: 0 }).file?.hash !== file.hash)
    ?.path;
}

/** Many exclusions in one folder are recorded as `folder/*`. Of that folder, only what holds ingested text is taken. */
function exclusionsOf({ repository, files }: Codebase): (path: string) => boolean {
  const excluded = new Set(
    repository.skipped.flatMap(({ path, reason }) => (reason.startsWith("excluded") ? path : [])),
  );
  return (path) =>
    excluded.has(path) ||
    (excluded.has(posix.join(posix.dirname(path), "*")) && !files.some((file) => file.path.startsWith(path)));
}

async function copyData(root: string, target: string, path: string): Promise<void> {
  const { size, mode } = await stat(join(root, path));
  if (size > maxDataBytes) return;
  const bytes = await readFile(join(root, path));
  // Latin-1 gives every byte back as it was, so a secret is also found in a file that is not UTF-8.
  const encoding = isUtf8(bytes) ? "utf8" : "latin1";
  await place(target, path, Buffer.from(redactSecrets(bytes.toString(encoding)), encoding), mode & 0o777);
}

async function place(root: string, path: string, content: string | Buffer, mode = 0o644): Promise<void> {
  await mkdir(dirname(join(root, path)), { recursive: true });
  await writeFile(join(root, path), content, { mode });
}
