import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { FileRole } from "../../model/graph.js";
import { digest } from "../../model/hash.js";
import { type ListedFile, type ReadResult, unreadable } from "./listed-file.js";
import { hasGeneratedHeader, isMinified, isMostlyLongLines } from "./machine-written.js";
import { redactSecrets } from "./secrets/redact.js";

const decoder = new TextDecoder();

/** Turns a listed file into the text that is parsed, hashed and stored. */
export function readSourceFile(root: string, listed: ListedFile): ReadResult {
  const { path, language, inFocus } = listed;
  let bytes: Buffer;
  try {
    bytes = readFileSync(join(root, path));
  } catch (error) {
    return { skipped: unreadable(path, error) };
  }
  if (bytes.includes(0)) return { skipped: { path, reason: "binary, or text that is not UTF-8" } };

  const decoded = decoder.decode(bytes).replaceAll(/\r\n?/g, "\n");
  const isCode = listed.role !== "documentation" && listed.role !== "manifest";
  const judgeText = isCode && !listed.roleIsFixed;
  if (judgeText && isMinified(decoded)) return { skipped: { path, reason: "minified" } };

  const text = redactSecrets(decoded);
  const role = judgeText ? roleByText(listed.role, text) : listed.role;
  const file = { path, language, role, inFocus, hash: digest(text), text };
  return isUtf8(bytes) ? { file } : { file, skipped: { path, reason: "read, but for some bytes that are not UTF-8" } };
}

function roleByText(roleByPath: FileRole, text: string): FileRole {
  return roleByPath !== "vendored" && (hasGeneratedHeader(text) || isMostlyLongLines(text)) ? "generated" : roleByPath;
}
