// Brings a checkout up to date: installs when the lock file has changed, and builds when a source file has.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "..");
const modifiedAt = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

function npm(...args) {
  // Its output goes to stderr, since stdout belongs to the command that follows.
  const { status } = spawnSync("npm", args, { cwd: root, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

// No dependency needs its install script: the grammars are used as WebAssembly.
if (modifiedAt("package-lock.json") > modifiedAt("node_modules/.package-lock.json")) {
  npm("ci", "--include=dev", "--ignore-scripts");
}

const folders = JSON.parse(readFileSync(join(root, "tsconfig.json"), "utf8")).include.filter(modifiedAt);
const sources = folders.flatMap((folder) =>
  readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name)),
);
const builtAt = modifiedAt("dist/cli/main.js");
if ([...sources, "package-lock.json"].some((path) => modifiedAt(path) > builtAt)) npm("run", "--silent", "build");
