import { groupBy, unique } from "../../../model/collections.js";
import { defined } from "../../../model/errors.js";
import type { GraphEdge, GraphSymbol, ImportEdge } from "../../../model/graph.js";
import type { Codebase } from "../../../ingest/codebase.js";

/** What one import is about. */
export interface Concern {
  /** Definitions in the importer: enough to show each thing that it uses once. */
  readonly users: readonly GraphSymbol[];
  /** Definitions in the imported file. */
  readonly used: readonly GraphSymbol[];
  /** The imported file's own imports, where it only passes on what the importer uses. */
  readonly passedOn: readonly ImportEdge[];
}

/** What is shown of a file when nothing tells which of its definitions matter. */
const SAMPLE_DEFINITIONS = 3;

export function concernOf(codebase: Codebase, dependency: ImportEdge): Concern {
  const { from, to } = dependency;
  const isIn = (path: string, symbol: GraphSymbol | undefined): symbol is GraphSymbol =>
    symbol?.locations.some((location) => location.path === path) ?? false;
  const own = codebase.symbolsIn(from).filter(({ locations }) => locations[0].path === from);
  const references = [from, ...own.map(({ key }) => key)].flatMap((key) => codebase.edgesFrom(key));
  const referencesInto = (path: string): GraphEdge[] =>
    references.filter((edge) => isIn(path, codebase.symbol(edge.to)));

  const direct = referencesInto(to);
  const statement = dependency.lines.map((line) => codebase.excerpt({ path: from, startLine: line, endLine: line }));
  const words = new Set(statement.join(" ").match(/[\p{L}\p{N}_$]+/gu));
  const implemented = own.filter((symbol) => isIn(to, symbol));
  const used = unique([
    ...direct.map((edge) => defined(codebase.symbol(edge.to))),
    ...codebase.children(to).filter(({ name }) => words.has(name)),
    ...implemented,
  ]);
  if (used.length > 0) return { users: unique([...fewestUsers(codebase, direct), ...implemented]), used, passedOn: [] };

  const imported = new Set([from, ...codebase.edgesFrom(from, "IMPORTS").map((edge) => edge.to)]);
  const passedOn = codebase
    .edgesFrom(to, "IMPORTS")
    .filter((edge) => !imported.has(edge.to) && referencesInto(edge.to).length > 0);
  const users = fewestUsers(
    codebase,
    passedOn.flatMap((edge) => referencesInto(edge.to)),
  );
  return { users, used: passedOn.length > 0 ? [] : codebase.children(to).slice(0, SAMPLE_DEFINITIONS), passedOn };
}

/** The shortest user of each target, so that a helper called from everywhere does not bring the whole file along. */
function fewestUsers(codebase: Codebase, references: readonly GraphEdge[]): GraphSymbol[] {
  const length = ({ label, locations: [{ startLine, endLine }] }: GraphSymbol): number =>
    label === "Class" ? 0 : endLine - startLine;
  const shortest = Array.from(groupBy(references, (edge) => edge.to).values(), (edges) =>
    edges
      .flatMap((edge) => codebase.symbol(edge.from) ?? [])
      .sort((a, b) => length(a) - length(b))
      .slice(0, 1),
  );
  return unique(shortest.flat());
}
