import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** A new folder that holds these files, by relative path. It is removed when the run ends. */
export function folderWith(files = {}) {
  const root = realpathSync(mkdtempSync(join(process.env.REPOTUTOR_TEST_SCRATCH, "folder-")));
  writeFiles(root, files);
  return root;
}

export function writeFiles(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}
