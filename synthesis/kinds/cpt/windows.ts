import { sum } from "../../../model/collections.js";
import type { Block } from "../../documents/page.js";

/** Looking back only this far keeps related files together, and the packing linear. */
const OPEN_WINDOWS = 16;

export function sizeOf(blocks: Iterable<Block>): number {
  return sum(blocks, ({ tokens }) => tokens);
}

/** Puts each run of blocks, unbroken, in the first window that has room. A window never repeats a file that it has whole. */
export function fillWindows(runs: Iterable<readonly Block[]>, capacity: number): Block[][] {
  const windows: { blocks: Block[]; tokens: number; forms: Map<string, Block["form"]> }[] = [];
  for (const run of runs) {
    const size = sizeOf(run);
    // The parts of a file stay in order.
    const open = run.some(({ form }) => form === "part") ? 1 : OPEN_WINDOWS;
    let window = windows
      .slice(-open)
      .find(({ tokens, forms }) => tokens + size <= capacity && !run.some((block) => clashes(block, forms)));
    if (window === undefined) windows.push((window = { blocks: [], tokens: 0, forms: new Map() }));
    window.blocks.push(...run);
    window.tokens += size;
    for (const { path, form } of run) window.forms.set(path, form);
  }
  return windows.map(({ blocks }) => blocks);
}

function clashes({ path, form }: Block, forms: ReadonlyMap<string, Block["form"]>): boolean {
  return forms.has(path) && (form !== "excerpt" || forms.get(path) !== "excerpt");
}
