import { isAbsolute, posix, relative } from "node:path";
import ignore from "ignore";

/** Takes a path relative to the root. A folder's ends in `/`. */
export type PathTest = (path: string) => boolean;

/** Reads patterns as .gitignore does, and also as a shell completes them: `./src`, or an absolute path. */
export function pathTest(root: string, patterns: readonly string[]): PathTest {
  if (patterns.length === 0) return () => false;
  const paths = patterns.map((pattern) => anchored(root, pattern));
  const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(paths);
  // `app/[id]` is more often a real folder than a glob, so a pattern also stands for itself.
  const folders = paths.map((path) => posix.join("/", path, "/"));
  return (path) => rules.ignores(path) || folders.some((folder) => isLiteral(folder) && `/${path}/`.startsWith(folder));
}

function isLiteral(folder: string): boolean {
  return folder === "/" || /[[#]/.test(folder);
}

function anchored(root: string, pattern: string): string {
  if (isAbsolute(pattern) && !relative(root, pattern).startsWith("..")) return `/${relative(root, pattern)}`;
  return pattern.replace(/^\.(\/|$)/, "/");
}
