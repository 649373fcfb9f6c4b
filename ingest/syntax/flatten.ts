/**
 * Copies a tree straight out of the parser's memory, which is several times faster than a TreeCursor. The offsets below
 * are the private wasm32 layout of tree-sitter's `subtree.h` and `parser.h`. That is why web-tree-sitter's version is
 * pinned, and why a test compares the result with a TreeCursor's.
 */
import type { Tree } from "web-tree-sitter";
import { column, ROW_WIDTH } from "./tree.js";
import type { FlatNodes } from "./tree.js";

/** Extractors recurse, so nothing deeper reaches them. */
export const MAX_NESTING = 500;

export interface WasmMemory {
  readonly HEAPU8: Uint8Array;
  readonly HEAPU16: Uint16Array;
  readonly HEAPU32: Uint32Array;
}

/** Byte offsets in `SubtreeHeapData`. A subtree's children, of 8 bytes each, lie just before it. */
const heap = {
  padding: 4,
  paddingRows: 8,
  size: 16,
  sizeRows: 20,
  children: 36,
  symbol: 40,
  flags: 44,
  production: 66,
};
const heapFlag = { visible: 1, extra: 4, missing: 512 };
/** A small leaf is packed into the 8 bytes that would otherwise point at it. */
const inlineFlag = { inline: 1, visible: 2, extra: 8, missing: 32 };
/** Byte offsets in `TSLanguage`. */
const grammar = { maxAliases: 36, fieldSlices: 64, fieldEntries: 68, publicSymbols: 76, aliases: 84 };
const SUBTREE_BYTES = 8;
const ERROR_SYMBOL = 0xffff;

/** A subtree whose children are being read. Hidden subtrees get a frame too, but no row. */
interface Frame {
  readonly outer: Frame | undefined;
  /** The row of this subtree or, if it is hidden, of its nearest visible ancestor. */
  readonly row: number;
  readonly depth: number;
  readonly production: number;
  /** The field that a hidden subtree hands down to its children. */
  readonly field: number;
  readonly end: number;
  next: number;
  /** How many children have been read, extras such as comments aside. */
  position: number;
}

/** An ERROR node gets the type id `errorType`. */
export function flatten(memory: WasmMemory, tree: Tree, errorType: number): FlatNodes {
  const { HEAPU8, HEAPU16, HEAPU32 } = memory;
  const u8 = (address: number): number => HEAPU8[address] as number;
  const u16 = (address: number): number => HEAPU16[address >>> 1] as number;
  const u32 = (address: number): number => HEAPU32[address >>> 2] as number;

  const language = addressOf(tree.language);
  const maxAliases = u16(language + grammar.maxAliases);
  const aliases = u32(language + grammar.aliases);
  const publicSymbols = u32(language + grammar.publicSymbols);
  const fieldSlices = u32(language + grammar.fieldSlices);
  const fieldEntries = u32(language + grammar.fieldEntries);

  function aliasAt({ production, position }: Frame): number {
    return production !== 0 && position < maxAliases ? u16(aliases + 2 * (production * maxAliases + position)) : 0;
  }

  function fieldAt({ production, position, field }: Frame): number {
    if (production === 0) return field;
    const first = fieldEntries + 4 * u16(fieldSlices + 4 * production);
    const end = first + 4 * u16(fieldSlices + 4 * production + 2);
    for (let entry = first; entry < end; entry += 4) {
      const isInherited = u8(entry + 3) !== 0;
      if (u8(entry + 2) === position && !isInherited) return u16(entry);
    }
    return field;
  }

  const cells = new Int32Array((tree.rootNode.descendantCount + 1) * ROW_WIDTH);
  const broken: number[] = [];
  const pruned: number[] = [];
  const root = addressOf(tree);
  let frame: Frame | undefined = newFrame(undefined, -1, 0, 0, 0, root, root + SUBTREE_BYTES);
  let rows = 0;
  let bytes = 0;
  let line = 1;

  while (frame !== undefined) {
    if (frame.next === frame.end) {
      if (frame.row >= 0) cells[frame.row * ROW_WIDTH + column.after] = rows;
      frame = frame.outer;
      continue;
    }
    const slot: number = frame.next;
    frame.next += SUBTREE_BYTES;
    const data = u32(slot);
    const isInline = (data & inlineFlag.inline) !== 0;
    const flags = isInline ? data : u16(data + heap.flags);
    const flag = isInline ? inlineFlag : heapFlag;
    const start = bytes + (isInline ? u8(slot + 6) : u32(data + heap.padding));
    const end = start + (isInline ? u8(slot + 7) : u32(data + heap.size));
    const startLine = line + (isInline ? u8(slot + 5) & 15 : u32(data + heap.paddingRows));
    const endLine = startLine + (isInline ? 0 : u32(data + heap.sizeRows));
    let childCount = isInline ? 0 : u32(data + heap.children);

    let alias = 0;
    let field = 0;
    if ((flags & flag.extra) === 0) {
      alias = aliasAt(frame);
      field = fieldAt(frame);
      frame.position++;
    }

    let row: number = frame.row;
    let depth: number = frame.depth;
    if (alias !== 0 || (flags & flag.visible) !== 0) {
      const symbol = alias || (isInline ? u8(slot + 1) : u16(data + heap.symbol));
      const at = rows * ROW_WIDTH;
      cells[at + column.type] = symbol === ERROR_SYMBOL ? errorType : u16(publicSymbols + 2 * symbol);
      cells[at + column.field] = field;
      cells[at + column.start] = start >>> 1; // The parser counts bytes of UTF-16.
      cells[at + column.end] = end >>> 1;
      cells[at + column.line] = startLine;
      cells[at + column.endLine] = endLine;
      cells[at + column.parent] = row;
      row = rows++;
      cells[at + column.after] = rows;
      field = 0;
      if (symbol === ERROR_SYMBOL || (flags & flag.missing) !== 0) broken.push(row);
      if (++depth > MAX_NESTING && childCount > 0) {
        pruned.push(row);
        childCount = 0;
      }
    }

    if (childCount > 0) {
      frame = newFrame(frame, row, depth, u16(data + heap.production), field, data - childCount * SUBTREE_BYTES, data);
    } else {
      bytes = end;
      line = endLine;
    }
  }
  return { cells, broken, pruned };
}

function newFrame(
  outer: Frame | undefined,
  row: number,
  depth: number,
  production: number,
  field: number,
  next: number,
  end: number,
): Frame {
  return { outer, row, depth, production, field, next, end, position: 0 };
}

function addressOf(wrapper: object): number {
  return (wrapper as { 0: number })[0];
}
