import type { GraphIndex } from "../../model/graph-index.js";
import type { GraphSymbol } from "../../model/graph.js";
import type { Block, Page } from "./page.js";

/** Text averages about half of this, so the search for a part's end need look no further. */
const CHARACTERS_PER_TOKEN = 10;
/** A shorter text can take a token or two more than a longer one. */
const SLACK = 4;
/** So that a path as long as the window still lets the split end. */
const FEWEST_CHARACTERS = 16;

/** Cuts a file that is larger than the window: between definitions if it can, else between lines, else anywhere. */
export function splitIntoParts(graph: GraphIndex, page: Page, capacity: number): Block[] {
  const { outermost, members } = definitionEnds(graph, page);
  const offsetsAfter = (pattern: RegExp): number[] =>
    Array.from(page.text.matchAll(pattern), (match) => match.index + match[0].length);
  // In prose, a section starts at `# Title`, or at a title above `=====`.
  const sections = page.file.role === "documentation" ? offsetsAfter(/\n\n(?=#+ |.+\n[-=~^*]{3,}\n)/g) : outermost;
  const paragraphs = offsetsAfter(/\n\n/g);
  const lines = offsetsAfter(/\n/g);

  const parts: Block[] = [];
  for (let start = 0; start < page.text.length;) {
    const partTo = (end: number): Block => page.block("part", `part ${parts.length + 1}`, page.spans(start, end));
    const reach = farthestEnd(page.text, start, capacity, (end) => partTo(end).tokens <= capacity - SLACK);
    const lastAfter = (cuts: readonly number[], from: number): number | undefined =>
      cuts.findLast((cut) => from < cut && cut <= reach);
    const middle = (start + reach) / 2;
    const end =
      reach === page.text.length
        ? reach
        : (lastAfter(sections, middle) ??
          lastAfter(members, start) ??
          lastAfter(paragraphs, middle) ??
          lastAfter(lines, start) ??
          reach);
    parts.push(partTo(end));
    start = end;
  }
  return parts;
}

/** The offsets after the top-level definitions, and after all that are not inside a function. */
function definitionEnds(graph: GraphIndex, page: Page): { outermost: number[]; members: number[] } {
  const { path } = page.file;
  const endsOf = (symbols: readonly GraphSymbol[]): number[] =>
    symbols
      .flatMap(({ locations }) => locations.filter((location) => location.path === path))
      .map(({ endLine }) => page.startOf(endLine + 1))
      .sort((a, b) => a - b);
  const symbols = graph.symbolsIn(path);
  const bodies = symbols
    .filter(({ label }) => label === "Function")
    .flatMap(({ locations }) => locations.filter((location) => location.path === path))
    .map(({ startLine, endLine }) => ({ start: page.startOf(startLine), end: page.startOf(endLine + 1) }));
  const outsideFunctions = (cut: number): boolean => !bodies.some(({ start, end }) => start < cut && cut < end);
  return {
    outermost: endsOf(symbols.filter(({ parentKey }) => parentKey === path)).filter(outsideFunctions),
    members: endsOf(symbols).filter(outsideFunctions),
  };
}

function farthestEnd(text: string, start: number, capacity: number, fits: (end: number) => boolean): number {
  let high = Math.min(text.length, start + FEWEST_CHARACTERS + Math.max(0, capacity) * CHARACTERS_PER_TOKEN);
  let low = Math.min(high, start + FEWEST_CHARACTERS);
  if (high === text.length && fits(high)) return high;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  const splitsSurrogatePair = (text.codePointAt(low - 1) ?? 0) > 0xffff;
  return splitsSurrogatePair ? low - 1 : low;
}
