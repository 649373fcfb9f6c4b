import { getOrCreate } from "../../../model/collections.js";
import { defined } from "../../../model/errors.js";
import type { ImportEdge } from "../../../model/graph.js";
import { Copies, type Corpus } from "./corpus.js";
import type { Block } from "../../documents/page.js";
import { sizeOf } from "./windows.js";

/** Groups of blocks, each of which fits a window. Both ends of every dependency are in one group. */
export function* packCover(corpus: Corpus): Generator<Block[]> {
  const cover = new Cover(corpus);
  const largestFirst = corpus.paths.toSorted((a, b) => corpus.whole(b).tokens - corpus.whole(a).tokens);
  for (const seed of largestFirst) {
    while (cover.canSeed(seed)) yield cover.growFrom(seed);
  }
  yield* cover.excerptsForTheRest();
}

class Cover {
  private readonly copies: Copies;
  /** The dependencies of each file and on it that no group holds yet. */
  private readonly uncovered = new Map<string, Set<ImportEdge>>();

  constructor(private readonly corpus: Corpus) {
    this.copies = new Copies(corpus);
    for (const edge of corpus.dependencies) {
      for (const end of [edge.from, edge.to]) getOrCreate(this.uncovered, end, () => new Set()).add(edge);
    }
  }

  /** A file is shown again only to meet another whole file. Its first copy is due anyway. */
  canSeed(path: string): boolean {
    const isWorthACopy = (edge: ImportEdge): boolean => this.copies.of(path) === 0 || this.canJoin(path, edge);
    return this.copies.spare(path) !== undefined && this.edgesOf(path).some(isWorthACopy);
  }

  /** Keeps adding the file that covers most for its size. A dependency is worth its smaller file. */
  growFrom(seed: string): Block[] {
    const group = new Group(this.corpus);
    const gains = new Map<string, number>();
    const size = (path: string): number => this.corpus.whole(path).tokens;
    for (let next: string | undefined = seed; next !== undefined;) {
      this.copies.note(group.addWhole(next));
      gains.delete(next);
      for (const edge of this.edgesOf(next)) {
        const other = otherEnd(edge, next);
        if (!group.hasWhole(other) && this.canJoin(next, edge)) {
          gains.set(other, (gains.get(other) ?? 0) + Math.min(size(next), size(other)));
        } else if (group.tryToShow(edge)) this.markCovered(edge);
      }
      const room = this.corpus.capacity - sizeOf(group.blocks.values());
      let best = 0;
      next = undefined;
      for (const [path, gain] of gains) {
        if (size(path) > room || group.blocks.has(path) || gain / size(path) <= best) continue;
        best = gain / size(path);
        next = path;
      }
    }
    return [...group.blocks.values()];
  }

  /** The dependencies that no two whole files could show, because they are too large or have had their turns. */
  *excerptsForTheRest(): Generator<Block[]> {
    let group = new Group(this.corpus);
    for (const edge of this.corpus.dependencies) {
      if (!this.uncovered.get(edge.from)?.has(edge) || group.tryToShow(edge)) continue;
      if (group.blocks.size > 0) yield [...group.blocks.values()];
      group = new Group(this.corpus);
      group.tryToShow(edge);
    }
    if (group.blocks.size > 0) yield [...group.blocks.values()];
  }

  private canJoin(path: string, edge: ImportEdge): boolean {
    const other = this.copies.spare(otherEnd(edge, path));
    return other !== undefined && sizeOf([other, this.corpus.whole(path)]) <= this.corpus.capacity;
  }

  private edgesOf(path: string): ImportEdge[] {
    return [...(this.uncovered.get(path) ?? [])];
  }

  private markCovered(edge: ImportEdge): void {
    for (const end of [edge.from, edge.to]) defined(this.uncovered.get(end)).delete(edge);
  }
}

/** One block for each file. An excerpt grows with each dependency that it is shown for. */
class Group {
  readonly blocks = new Map<string, Block>();
  private readonly shown: ImportEdge[] = [];

  constructor(private readonly corpus: Corpus) {}

  hasWhole(path: string): boolean {
    return this.blocks.get(path)?.form === "whole";
  }

  addWhole(path: string): Block {
    return getOrCreate(this.blocks, path, () => this.corpus.whole(path));
  }

  /** Adds an excerpt of each end that is not here whole, if they fit. */
  tryToShow(edge: ImportEdge): boolean {
    const ends = [edge.from, edge.to].filter((path) => !this.hasWhole(path));
    const excerpts = ends.map((path) =>
      this.corpus.excerpt(path, [...this.shown.filter(({ from, to }) => from === path || to === path), edge]),
    );
    const others = [...this.blocks.values()].filter(({ path }) => !ends.includes(path));
    if (sizeOf([...others, ...excerpts]) > this.corpus.capacity) return false;
    for (const excerpt of excerpts) this.blocks.set(excerpt.path, excerpt);
    this.shown.push(edge);
    return true;
  }
}

function otherEnd({ from, to }: ImportEdge, path: string): string {
  return from === path ? to : from;
}
