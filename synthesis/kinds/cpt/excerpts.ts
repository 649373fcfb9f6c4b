import type { Codebase } from "../../../ingest/codebase.js";
import { languageNamed } from "../../../ingest/languages/index.js";
import type { GraphSymbol, ImportEdge } from "../../../model/graph.js";
import type { Span } from "../../../model/sample.js";
import type { Concern } from "./concerns.js";
import type { Block, Lines, Page } from "../../documents/page.js";

/** Something to show of a file: some of its lines as they are, or the outline of what starts at some. */
export interface Piece {
  readonly quoted: readonly Lines[];
  readonly outlined: readonly Lines[];
}

const LONGEST_VALUE_LINES = 12;

/** The import itself, then the definitions that use it. */
export function importerPieces(codebase: Codebase, page: Page, dependency: ImportEdge, { users }: Concern): Piece[] {
  return [statementOf(dependency), ...users.map((user) => definitionOf(codebase, page, user))];
}

export function importedPieces(codebase: Codebase, page: Page, { used, passedOn }: Concern): Piece[] {
  const outlines = used.map((symbol) => {
    const { path, startLine, endLine } = symbol.locations[0];
    // A variable's value says more than its outline does.
    const isGlobal = symbol.label === "Variable" && symbol.parentKey === path;
    if (isGlobal && path === page.file.path && endLine - startLine < LONGEST_VALUE_LINES) {
      return definitionOf(codebase, page, symbol);
    }
    // Its first line alone, since a class's whole extent would bring every member along.
    return { quoted: [], outlined: linesIn(page, symbol).map((at) => ({ ...at, endLine: at.startLine })) };
  });
  return [...passedOn.map(statementOf), ...outlines];
}

/** As many of the pieces as fit in `limit` tokens, preferring the first. */
export function excerptOf(codebase: Codebase, page: Page, pieces: readonly Piece[], limit: number): Block {
  for (let count = pieces.length; ; count -= Math.ceil(count / 4)) {
    const block = page.block("excerpt", "excerpt", render(codebase, page, pieces.slice(0, count)));
    if (block.tokens <= limit || count === 0) return block;
  }
}

function statementOf({ lines }: ImportEdge): Piece {
  return { quoted: lines.map((line) => ({ startLine: line, endLine: line })), outlined: [] };
}

/** A definition under the headings of the classes around it. A class is its heading, and a local one its function. */
function definitionOf(codebase: Codebase, page: Page, symbol: GraphSymbol): Piece {
  const [location] = symbol.locations;
  const quoted: Lines[] = [];
  for (let at: GraphSymbol | undefined = symbol; at !== undefined; at = codebase.symbol(at.parentKey)) {
    const lines = linesIn(page, at).find((around) => contains(around, location));
    if (lines !== undefined) quoted.push(at.label === "Class" ? headingOf(page, at, lines) : lines);
  }
  return { quoted, outlined: [] };
}

/** From the class's decorators to the line with its name, and on while a bracket is open or a list goes on. */
function headingOf(page: Page, { name }: GraphSymbol, { startLine, endLine }: Lines): Lines {
  const isComplete = (heading: string): boolean =>
    heading.includes(name) && heading.split("(").length <= heading.split(")").length && !/,\s*$/.test(heading);
  for (let last = startLine; last < endLine; last++) {
    if (isComplete(page.textOf({ startLine, endLine: last }))) return { startLine, endLine: last };
  }
  return { startLine, endLine };
}

function render(codebase: Codebase, page: Page, pieces: readonly Piece[]): (string | Span)[] {
  const gap = `${languageNamed(page.file.language).lineComment} ...\n`;
  const quoted = merge(
    page,
    pieces.flatMap((piece) => piece.quoted),
  );
  const outlined = pieces
    .flatMap((piece) => piece.outlined)
    .filter((lines) => !quoted.some((shown) => contains(shown, lines)));
  const outline = outlined.length > 0 ? codebase.outline(page.file.path, outlined) : "";
  const sections = [...quoted.map((lines) => page.spansOf(lines)), ...(outline === "" ? [] : [[outline]])];
  return sections.flatMap((section, index) => (index === 0 ? section : [gap, ...section]));
}

/** In order, joining those with nothing but blank lines between them. */
function merge(page: Page, ranges: readonly Lines[]): Lines[] {
  const merged: { startLine: number; endLine: number }[] = [];
  for (const { startLine, endLine } of ranges.toSorted((a, b) => a.startLine - b.startLine)) {
    const last = merged.at(-1);
    if (last !== undefined && !/\S/.test(page.textOf({ startLine: last.endLine + 1, endLine: startLine - 1 }))) {
      last.endLine = Math.max(last.endLine, endLine);
    } else merged.push({ startLine, endLine });
  }
  return merged;
}

function linesIn(page: Page, { locations }: GraphSymbol): Lines[] {
  return locations.filter(({ path }) => path === page.file.path);
}

function contains(outer: Lines, inner: Lines): boolean {
  return outer.startLine <= inner.startLine && inner.endLine <= outer.endLine;
}
