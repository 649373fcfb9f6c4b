import { type Dirent, existsSync, lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { SkippedPath } from "../../model/graph.js";
import { ignoredPaths, submodulePaths } from "./ignored.js";
import { unreadable } from "./listed-file.js";
import type { PathTest } from "./patterns.js";

/** What a walk found. Paths are relative to the root, and a folder's ends in `/`. */
export interface Tree {
  readonly files: string[];
  readonly ignoredFiles: string[];
  readonly submodules: string[];
  readonly skipped: SkippedPath[];
}

const maxFolderDepth = 64;

/** A build writes it, so git nearly always ignores it, but it says where included files are found. */
const buildRecord = "compile_commands.json";

/** They hold nothing that anyone wrote, so they are not worth a line in the report. */
const bookkeeping = /^(?:\.git|\.hg|\.svn|__pycache__|CMakeFiles|__MACOSX|\._.*|\.repotutor-staging-.*)$/;
const installedPackages = new Set(["node_modules", "bower_components", "site-packages", ".eggs", ".yarn"]);
/** An entry that gives away what its folder is, whatever that is called. */
const folderMarkers = new Map([
  ["pyvenv.cfg", "virtual environment"],
  ["conda-meta", "virtual environment"],
  ["CACHEDIR.TAG", "cache"],
  ["CMakeCache.txt", "build folder"],
]);

/** Finds the regular files under `root`. It follows no link, so it can neither loop nor leave. */
export async function walk(root: string, isExcluded: PathTest, signal: AbortSignal): Promise<Tree> {
  const tree: Tree = { files: [], ignoredFiles: [], submodules: [], skipped: [] };
  const skip = (path: string, reason: string): void => void tree.skipped.push({ path, reason });

  async function walkCheckout(top: string): Promise<void> {
    const checkout = join(root, top);
    const [ignored, submodules] = await Promise.all([ignoredPaths(checkout, signal), submodulePaths(checkout, signal)]);
    const folders = [top];
    for (const folder of folders) {
      const entries = entriesOf(folder);
      const marker =
        folder === top ? undefined : entries.find(({ name }) => name === ".git" || folderMarkers.has(name));
      if (marker !== undefined) {
        skip(folder, folderMarkers.get(marker.name) ?? "another git checkout or worktree");
        if (marker.name === "CMakeCache.txt") keepBuildRecord(folder);
        continue;
      }
      if (folder !== top && isOurExport(join(root, folder), entries)) continue;
      for (const entry of entries) {
        if (bookkeeping.test(entry.name)) continue;
        const path = folder + entry.name + (entry.isDirectory() ? "/" : "");
        const inCheckout = path.slice(top.length);
        if (isExcluded(path)) skip(path, "excluded");
        else if (entry.isFile())
          (ignored.has(inCheckout) && path !== buildRecord ? tree.ignoredFiles : tree.files).push(path);
        else if (installedPackages.has(entry.name)) skip(path, "installed packages");
        else if (!entry.isDirectory()) skip(path, entry.isSymbolicLink() ? "symbolic link" : "not a regular file");
        else if (ignored.has(inCheckout)) {
          skip(path, "ignored by git");
          keepBuildRecord(path);
        } else if (path.split("/").length - 1 > maxFolderDepth) skip(path, `more than ${maxFolderDepth} folders deep`);
        else if (!submodules.has(inCheckout.slice(0, -1))) folders.push(path);
        else if (entriesOf(path).length === 0) skip(path, "submodule that is not checked out");
        else {
          tree.submodules.push(path);
          await walkCheckout(path);
        }
      }
    }
  }

  /** Only from a folder at the top, which is where people build. */
  function keepBuildRecord(folder: string): void {
    const path = folder + buildRecord;
    if (path.split("/").length > 2 || isExcluded(path) || !existsSync(join(root, path))) return;
    if (lstatSync(join(root, path)).isFile()) tree.files.push(path);
  }

  function entriesOf(folder: string): Dirent[] {
    try {
      return readdirSync(join(root, folder), { withFileTypes: true });
    } catch (error) {
      tree.skipped.push(unreadable(folder, error));
      return [];
    }
  }

  await walkCheckout("");
  return tree;
}

/** `build . --out data` must give the same result the second time. */
function isOurExport(folder: string, entries: readonly Dirent[]): boolean {
  const report = entries.find((entry) => entry.name === "report.json" && entry.isFile());
  try {
    return (
      report !== undefined && /^\{\s*"generator": "repotutor"/.test(readFileSync(join(folder, report.name), "utf8"))
    );
  } catch {
    return false;
  }
}
