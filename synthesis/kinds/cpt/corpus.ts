import { getOrCreate } from "../../../model/collections.js";
import { defined } from "../../../model/errors.js";
import type { GraphFile, ImportEdge } from "../../../model/graph.js";
import { paced } from "../../../model/paced.js";
import type { KindContext } from "../../kind.js";
import { concernOf } from "./concerns.js";
import { excerptOf, importedPieces, importerPieces, type Piece } from "./excerpts.js";
import { type Block, Page } from "../../documents/page.js";
import { splitIntoParts } from "../../documents/parts.js";

/** A model that sees a file more often than this starts to learn it by heart. */
const MOST_COPIES = 4;

/** The files to pack, and the ways in which each can be shown. */
export interface Corpus {
  /** The tokens that the blocks of one sample may take. */
  readonly capacity: number;
  readonly paths: readonly string[];
  /** The imports among these files. */
  readonly dependencies: readonly ImportEdge[];
  /** It may be larger than the capacity. */
  whole(path: string): Block;
  /** All of the file, in blocks that fit. */
  inFull(path: string): Block[];
  /** What some dependencies of the file, or on it, concern. Any two excerpts fit together. */
  excerpt(path: string, dependencies: readonly ImportEdge[]): Block;
}

export async function corpusOf(context: KindContext, files: readonly GraphFile[], capacity: number): Promise<Corpus> {
  const { codebase, signal } = context;
  const entries = new Map<string, { page: Page; whole: Block }>();
  for await (const file of paced(files, signal)) {
    const page = new Page(context, file);
    entries.set(file.path, { page, whole: page.whole() });
  }
  const entry = (path: string): { page: Page; whole: Block } => defined(entries.get(path), path);

  const sides = new Map<ImportEdge, { importer: Piece[]; imported: Piece[] }>();
  function piecesOf(path: string, dependency: ImportEdge): Piece[] {
    const { importer, imported } = getOrCreate(sides, dependency, () => {
      const concern = concernOf(codebase, dependency);
      return {
        importer: importerPieces(codebase, entry(dependency.from).page, dependency, concern),
        imported: importedPieces(codebase, entry(dependency.to).page, concern),
      };
    });
    return path === dependency.from ? importer : imported;
  }

  const paths = [...entries.keys()];
  return {
    capacity,
    paths,
    dependencies: paths
      .flatMap((path) => codebase.edgesFrom(path, "IMPORTS"))
      .filter(({ from, to }) => from !== to && entries.has(to)),
    whole: (path) => entry(path).whole,
    inFull(path) {
      const { page, whole } = entry(path);
      return whole.tokens <= capacity ? [whole] : splitIntoParts(codebase, page, capacity);
    },
    excerpt(path, dependencies) {
      const { page, whole } = entry(path);
      // Every dependency gets its first piece before any gets its second.
      const pieces = dependencies
        .flatMap((dependency) => piecesOf(path, dependency).map((piece, rank) => ({ piece, rank })))
        .sort((a, b) => a.rank - b.rank)
        .map(({ piece }) => piece);
      // An excerpt as long as the file would be one more copy of it.
      return excerptOf(codebase, page, pieces, Math.min(capacity / 2, whole.tokens));
    },
  };
}

/** Keeps count of the whole copies that a packer has made. */
export class Copies {
  private readonly counts = new Map<string, number>();

  constructor(private readonly corpus: Corpus) {}

  of(path: string): number {
    return this.counts.get(path) ?? 0;
  }

  /** The whole file, if it fits a sample and may be shown again. */
  spare(path: string): Block | undefined {
    const whole = this.corpus.whole(path);
    return whole.tokens <= this.corpus.capacity && this.of(path) < MOST_COPIES ? whole : undefined;
  }

  note({ path, form }: Block): void {
    if (form === "whole") this.counts.set(path, this.of(path) + 1);
  }
}
