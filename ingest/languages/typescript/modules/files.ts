import { posix } from "node:path";

const extensionPattern = /(?:\.d)?\.[cm]?[jt]sx?$/;

/** What a specifier's extension may stand for, in the compiler's order. */
const substitutes: Readonly<Record<string, readonly string[]>> = {
  "": [".ts", ".tsx", ".js", ".jsx", ".d.ts", ".mjs", ".cjs", ".mts", ".cts"],
  ".js": [".ts", ".tsx", ".js", ".jsx", ".d.ts"],
  ".jsx": [".tsx", ".jsx"],
  ".mjs": [".mts", ".mjs", ".d.mts"],
  ".cjs": [".cts", ".cjs", ".d.cts"],
};

export function withoutExtension(path: string): string {
  return path.replace(extensionPattern, "");
}

export function isDeclarationFile(path: string): boolean {
  return /\.d\.[cm]?ts$/.test(path);
}

export function isJavaScriptFile(path: string): boolean {
  return /\.[cm]?jsx?$/.test(path);
}

/** Joins and normalises. The repository's root is ".", and no result ends in a slash. */
export function joinPath(...parts: readonly string[]): string {
  return posix.join(...parts, ".");
}

/** The folders that hold `path`, nearest first. */
export function* foldersAbove(path: string): Generator<string> {
  let folder = path;
  do {
    folder = posix.dirname(folder);
    yield folder;
  } while (folder !== "." && folder !== "/");
}

/** The hand-written declarations that stand beside a JavaScript file. */
export function declarationsOf(files: ReadonlySet<string>, path: string): string | undefined {
  const declarations = path.replace(/\.([cm]?)jsx?$/, ".d.$1ts");
  return declarations !== path && files.has(declarations) ? declarations : undefined;
}

/** The file that `path` names once its extension is supplied, or swapped for that of its source. */
export function findFile(files: ReadonlySet<string>, path: string): string | undefined {
  const stem = withoutExtension(path);
  const extension = path.slice(stem.length);
  return (substitutes[extension] ?? [extension])
    .map((candidate) => stem + candidate)
    .concat(`${path}.ts`, `${path}.js`) // "./chart.js" may be chart.js.ts.
    .find((candidate) => files.has(candidate));
}

export function findFileOrIndex(files: ReadonlySet<string>, path: string): string | undefined {
  return findFile(files, path) ?? findFile(files, joinPath(path, "index"));
}

/** What the `*` of `pattern` stands for in `text`; "" for an exact match. */
export function matchWildcard(pattern: string, text: string): string | undefined {
  const [prefix = "", suffix] = pattern.split("*");
  if (suffix === undefined) return pattern === text ? "" : undefined;
  const fits = text.length >= prefix.length + suffix.length && text.startsWith(prefix) && text.endsWith(suffix);
  return fits ? text.slice(prefix.length, text.length - suffix.length) : undefined;
}

/** Applies a table like `paths` or `exports`, where an exact key wins and then the longest prefix. */
export function applyPatterns(table: ReadonlyMap<string, readonly string[]>, text: string): string[] | undefined {
  const rank = (pattern: string): number => (pattern.includes("*") ? pattern.indexOf("*") : text.length + 1);
  const [best] = [...table.keys()]
    .filter((pattern) => matchWildcard(pattern, text) !== undefined)
    .sort((a, b) => rank(b) - rank(a) || b.length - a.length);
  if (best === undefined) return undefined;
  return table.get(best)?.map((target) => target.split("*").join(matchWildcard(best, text)));
}
