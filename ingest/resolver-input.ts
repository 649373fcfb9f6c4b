import type { GraphFile, SourceFile } from "../model/graph.js";
import type { FileFacts } from "./facts.js";
import type { ResolverInput } from "./resolve/input.js";

/** Code is parsed into facts. A manifest or a document is not. */
export function isCode({ role }: Pick<GraphFile, "role">): boolean {
  return role !== "manifest" && role !== "documentation";
}

export function resolverInput(file: SourceFile, facts: FileFacts | undefined): ResolverInput {
  const { path, language, role, inFocus, hash, text } = file;
  const manifest = role === "manifest" ? text : undefined;
  return { path, language, role, inFocus, hash, lineCount: countLines(text), facts, text: manifest };
}

function countLines(text: string): number {
  let count = text === "" || text.endsWith("\n") ? 0 : 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}
