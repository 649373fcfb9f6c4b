import { execFileSync } from "node:child_process";
import { folderWith } from "./folder.js";

const settings = [
  "user.name=Test",
  "user.email=test@example.com",
  "commit.gpgSign=false",
  "protocol.file.allow=always",
];

export function runGit(root, ...args) {
  const flags = settings.flatMap((setting) => ["-c", setting]);
  return execFileSync("git", [...flags, ...args], { cwd: root, encoding: "utf8", stdio: "pipe" }).trim();
}

/** Returns the new commit. */
export function commitAll(root) {
  runGit(root, "add", "--all");
  runGit(root, "commit", "--message", "Change");
  return runGit(root, "rev-parse", "HEAD");
}

/** A new git checkout whose one commit holds these files. */
export function checkoutWith(files) {
  const root = folderWith(files);
  runGit(root, "init");
  commitAll(root);
  return root;
}
