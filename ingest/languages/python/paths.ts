const TEST_FILE = /(^|\/)(test_[^/]*|[^/]*_tests?|tests|conftest)\.py$/;
const MANIFEST = /(^|\/)(pyproject\.toml|setup\.cfg)$/;

export function isTestFile(path: string): boolean {
  return TEST_FILE.test(path);
}

export function isManifest(path: string): boolean {
  return MANIFEST.test(path);
}

/** The folder that holds a path. The repository's root is "". */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}

export function inFolder(folder: string, relative: string): string {
  return folder === "" || relative === "" ? folder + relative : `${folder}/${relative}`;
}

/** The folders around a path, innermost first, down to the root. */
export function foldersAround(path: string): string[] {
  const folder = folderOf(path);
  return folder === "" ? [""] : [folder, ...foldersAround(folder)];
}
