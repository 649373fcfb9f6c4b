import type { Codebase } from "../../ingest/codebase.js";
import { findLanguage } from "../../ingest/languages/index.js";
import { indent } from "../../ingest/outline.js";
import { unique } from "../../model/collections.js";
import type { GraphSymbol } from "../../model/graph.js";
import type { Passage } from "./types.js";

export function filePassage(codebase: Codebase, path: string, distance: number): Passage {
  const topLevel = codebase
    .symbolsIn(path)
    .filter((symbol) => !codebase.symbol(symbol.parentKey)?.locations.some((location) => location.path === path));
  return {
    title: `File ${path}`,
    text: fenced(codebase, path, codebase.text(path)),
    outline: fenced(codebase, path, topLevel.map((symbol) => outline(codebase, symbol)).join("\n")),
    distance,
  };
}

/** A symbol's code in all of its places, under the name by which a user reaches it. */
export function symbolPassage(codebase: Codebase, symbol: GraphSymbol, distance: number): Passage {
  const [{ path }] = symbol.locations;
  const name = symbol.publicName ?? `${symbol.qualifiedName} (not public)`;
  const code = unique(symbol.locations.map((location) => codebase.excerpt(location))).join("\n\n");
  // In some languages the doc is a comment that stands outside the definition's lines.
  const [summary = ""] = symbol.doc?.split("\n") ?? [];
  const doc = code.includes(summary) ? "" : `${symbol.doc}\n`;
  return {
    title: `${symbol.kind} ${name}, in ${path}`,
    text: doc + fenced(codebase, path, code),
    outline: fenced(codebase, path, outline(codebase, symbol)),
    distance,
  };
}

/** A Markdown block in the file's language. */
export function fenced(codebase: Codebase, path: string, code: string): string {
  const longest = (code.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${findLanguage(codebase.file(path)?.language ?? "")?.fenceTags[0] ?? ""}\n${code.trimEnd()}\n${fence}`;
}

/** The first sentence of a symbol's doc, on one line. */
export function summaryOf({ doc = "" }: GraphSymbol): string {
  const [paragraph = ""] = doc.trim().split(/\n\s*(?:\n|[@:\\]\w)/);
  return paragraph.replace(/\s+/g, " ").replace(/(?<!\b(?:e\.g|i\.e|etc|vs))([.!?]) [A-Z].*/, "$1");
}

/** Signatures and one line of each doc. Of a public class, only what its users can reach. */
function outline(codebase: Codebase, symbol: GraphSymbol): string {
  const summary = summaryOf(symbol);
  const comment = findLanguage(codebase.file(symbol.locations[0].path)?.language ?? "")?.lineComment;
  const members = codebase
    .children(symbol.key)
    .filter(
      (member) => symbol.label === "Class" && (member.publicName !== undefined || symbol.publicName === undefined),
    );
  return [
    ...(summary ? [`${comment} ${summary}`] : []),
    ...(symbol.signatures.length > 0 ? symbol.signatures : [symbol.name]),
    ...members.map((member) => indent(outline(codebase, member), "  ")),
  ].join("\n");
}
