import type { GraphSymbol, Location } from "../model/graph.js";
import type { GraphIndex } from "../model/graph-index.js";
import type { Repository } from "../model/repository.js";

/**
 * One revision of a stored repository, in memory and read-only. Files are in order of path, symbols in order of
 * path and line, and edges in order of source, kind and target.
 */
export interface Codebase extends GraphIndex {
  readonly repository: Repository;
  text(path: string): string;
  /** The whole lines of a location, without the last line end. */
  excerpt(location: Location): string;
  /** The excerpt of the symbol's main definition. */
  code(symbol: GraphSymbol): string;
}
