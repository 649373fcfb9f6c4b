import { topologicalOrder } from "../../../model/algorithms/components.js";
import { groupBy } from "../../../model/collections.js";
import { defined } from "../../../model/errors.js";
import type { ImportEdge } from "../../../model/graph.js";
import { Copies, type Corpus } from "./corpus.js";
import type { Block } from "../../documents/page.js";
import { sizeOf } from "./windows.js";

/**
 * Runs of blocks in which each file imports the one before it. Every dependency is one step of one run. `paths` are
 * depth-first paths, importer first.
 */
export function* packDepthFirst(corpus: Corpus, paths: readonly (readonly string[])[]): Generator<Block[]> {
  const copies = new Copies(corpus);
  for (const trail of trails(corpus, paths)) yield* layOut(corpus, copies, trail.toReversed());
}

/** The paths, cut down to the imports not yet taken, and then walks along the imports that they missed. */
function* trails(corpus: Corpus, paths: readonly (readonly string[])[]): Generator<ImportEdge[]> {
  const outgoing = groupBy(corpus.dependencies, ({ from }) => from);
  const untaken = new Set(corpus.dependencies);

  function take(from: string, isWanted: (to: string) => boolean): ImportEdge | undefined {
    const edge = outgoing.get(from)?.find((candidate) => untaken.has(candidate) && isWanted(candidate.to));
    if (edge !== undefined) untaken.delete(edge);
    return edge;
  }

  /** Follows the path while it is new, and then goes on as deep as it can without meeting a file twice. */
  function walk(path: readonly string[]): ImportEdge[] {
    const trail: ImportEdge[] = [];
    const visited = new Set<string>();
    for (let at = defined(path[0]); ;) {
      visited.add(at);
      const edge =
        take(at, (to) => to === path[trail.length + 1] && !visited.has(to)) ??
        (trail.length > 0 || path.length === 1 ? take(at, (to) => !visited.has(to)) : undefined);
      if (edge === undefined) return trail;
      trail.push(edge);
      at = edge.to;
    }
  }

  for (const path of paths) {
    for (let start = 0; start < path.length - 1; start++) yield walk(path.slice(start));
  }
  const importsOf = (path: string): string[] => (outgoing.get(path) ?? []).map(({ to }) => to);
  for (const start of topologicalOrder(corpus.paths, importsOf).reverse()) {
    for (let trail = walk([start]); trail.length > 0; trail = walk([start])) yield trail;
  }
}

/** Slides a window along a trail, dependencies first. Where it is full, the next run starts with the same file. */
function* layOut(corpus: Corpus, copies: Copies, trail: readonly ImportEdge[]): Generator<Block[]> {
  let run: Block[] = [];
  for (const [index, edge] of trail.entries()) {
    const excerptOfImporter = (): Block => corpus.excerpt(edge.from, trail.slice(index, index + 2));
    const importer = copies.spare(edge.from) ?? excerptOfImporter();
    const fitsAfter = (blocks: readonly Block[]): boolean => sizeOf(blocks) + importer.tokens <= corpus.capacity;
    let added = [importer];
    if (run.length === 0 || !fitsAfter(run)) {
      if (run.length > 0) yield run;
      run = [];
      const imported = copies.spare(edge.to) ?? corpus.excerpt(edge.to, [edge]);
      added = fitsAfter([imported]) ? [imported, importer] : [corpus.excerpt(edge.to, [edge]), excerptOfImporter()];
    }
    for (const block of added) copies.note(block);
    run.push(...added);
  }
  if (run.length > 0) yield run;
}
