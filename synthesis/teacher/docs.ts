import type { Codebase } from "../../ingest/codebase.js";
import { memoize } from "../../ingest/resolve/memoize.js";
import { getOrCreate, unique } from "../../model/collections.js";
import type { GraphFile, GraphSymbol } from "../../model/graph.js";
import type { Passage } from "./types.js";

interface Section {
  readonly path: string;
  readonly text: string;
}

const sectionLength = 1200;
/** These describe names that are gone, or not yet there. */
const notCurrent = /(^|\/)(change(s|log)|history|news|release|deprecat|migrat|roadmap|todo)[^/]*(\/|$)/i;
/** A name written as code: in backticks, after a dot or `::`, or before a bracket. */
const codeName = /(?<=`|\w\.|::|->)[A-Za-z_]\w*|\b[A-Za-z_]\w*(?=[(<`])/g;

const sectionsByName = memoize(indexSections);

/** The sections of the repository's documentation that name most of these symbols. */
export function docPassages(
  codebase: Codebase,
  symbols: readonly GraphSymbol[],
  distance: number,
  count = 3,
): Passage[] {
  const index = sectionsByName(codebase);
  const scores = new Map<Section, number>();
  for (const symbol of symbols) {
    // A member's name alone, such as `get`, says little.
    const owner = codebase.symbol(symbol.parentKey)?.name.toLowerCase();
    const isDistinctive = owner === undefined || /[a-z][_A-Z]/.test(symbol.name);
    const naming = (index.get(symbol.name) ?? []).filter(
      ({ text }) => isDistinctive || text.toLowerCase().includes(owner),
    );
    for (const section of naming) {
      const mentions = section.text.split(symbol.name).length - 1;
      scores.set(section, (scores.get(section) ?? 0) + Math.sqrt(Math.min(mentions, 4) / naming.length));
    }
  }
  return [...scores]
    .sort(([, a], [, b]) => b - a)
    .slice(0, count)
    .map(([{ path, text }]) => ({ title: `Documentation, from ${path}`, text, distance }));
}

export function isCurrentDocumentation({ path, role }: GraphFile): boolean {
  return role === "documentation" && !notCurrent.test(path);
}

function indexSections(codebase: Codebase): Map<string, Section[]> {
  const index = new Map<string, Section[]>();
  for (const { path } of codebase.files.filter(isCurrentDocumentation)) {
    for (const text of sectionsOf(codebase.text(path))) {
      const section = { path, text };
      for (const name of unique(text.match(codeName) ?? [])) getOrCreate(index, name, () => []).push(section);
    }
  }
  return index;
}

/** Runs of paragraphs. A block of code stays whole, with the paragraph that leads into it. */
function sectionsOf(text: string): string[] {
  const sections = [""];
  let inFence = false;
  for (const paragraph of text.split(/\n{2,}/)) {
    const current = sections.pop() ?? "";
    const isFull = current.length > sectionLength || /^#+ |\n[-=~^]{4,}$/.test(paragraph);
    if (isFull && !inFence && !/^(\s|```|\.\. )/.test(paragraph)) sections.push(current, paragraph);
    else sections.push(`${current}\n\n${paragraph}`);
    if (paragraph.split("```").length % 2 === 0) inFence = !inFence;
  }
  return sections.map((section) => section.trim()).filter(({ length }) => length > 0 && length < 4 * sectionLength);
}
