/**
 * One repository's code graph as plain values. Keys are relative to the repository and never hold a line,
 * so they survive a re-ingest. A file's key is its path.
 */
export interface CodeGraph {
  readonly files: readonly GraphFile[];
  readonly symbols: readonly GraphSymbol[];
  readonly edges: readonly GraphEdge[];
}

/** Only `source` is taught. A `manifest` steers resolution (package.json, pyproject.toml) and is never shown. */
export const fileRoles = ["source", "test", "example", "generated", "vendored", "documentation", "manifest"] as const;
export type FileRole = (typeof fileRoles)[number];

export interface GraphFile {
  /** Relative to the repository's root, with `/`. */
  readonly path: string;
  readonly language: string;
  readonly role: FileRole;
  /** False for a file outside `--focus`, which only resolves names. */
  readonly inFocus: boolean;
  /** Hash of the stored text. */
  readonly hash: string;
  readonly lineCount: number;
  /** What a user writes to import or include the file, if it can be. */
  readonly moduleName?: string;
  /** The library that it belongs to, as users know it: from a manifest, or else from how it is imported. */
  readonly library?: string;
  /** Names of the calls at the top level that may reach repository code, but could not be bound. */
  readonly unresolvedCalls: readonly string[];
  /** Imports that may name a repository file, but could not be bound. */
  readonly unresolvedImports: readonly string[];
}

/** Stands, among unresolved names, for a callee or a base that is written without one: `handlers[key]()`. */
export const NAMELESS = "?";

export type SymbolLabel = "Class" | "Function" | "Variable";

export interface GraphSymbol {
  readonly key: string;
  readonly label: SymbolLabel;
  /** The language's own word: "class", "struct", "interface", "method", "constructor", "field", "constant". */
  readonly kind: string;
  readonly name: string;
  /** Where it is defined, in the language's notation: `flask.app.Flask.run`, `leveldb::DB::Open`. */
  readonly qualifiedName: string;
  /** The shortest path by which a user reaches it, such as `flask.Flask.run`. Absent unless the symbol is public. */
  readonly publicName?: string;
  /** The module or header that a user imports to reach `publicName`. */
  readonly publicModule?: string;
  /** The symbol that contains it, or else the path of its first location. This gives the CONTAINS edge. */
  readonly parentKey: string;
  /** The main definition first, then declarations and overloads. */
  readonly locations: readonly [Location, ...Location[]];
  /** As written, without bodies; one for each overload. */
  readonly signatures: readonly string[];
  readonly doc?: string;
  readonly isTest: boolean;
  /** Names of the calls in it that may reach repository code, but could not be bound. */
  readonly unresolvedCalls: readonly string[];
  /** Names of a class's bases that may be repository classes, but could not be bound. */
  readonly unresolvedBases: readonly string[];
}

/** Lines are 1-based and inclusive, and cover decorators and template headers. */
export interface Location {
  readonly path: string;
  readonly startLine: number;
  readonly endLine: number;
}

/** There is at most one edge of a kind between two nodes. `from` and `to` are symbol keys or file paths. */
export type GraphEdge = ImportEdge | CallEdge | PlainEdge;
export type EdgeKind = GraphEdge["kind"];

export interface ImportEdge extends EdgeEnds {
  readonly kind: "IMPORTS";
  /** Every line of the statements that import the target. None if it is in the same package, and needs no import. */
  readonly lines: readonly number[];
  /** Every import of the target is erased before the program runs. */
  readonly typeOnly: boolean;
  /** No import of the target runs while the file loads. */
  readonly deferred: boolean;
}

/** False for a dependency within a package, which no sample may call an import. */
export function isWritten(edge: GraphEdge): boolean {
  return edge.kind !== "IMPORTS" || edge.lines.length > 0;
}

export interface CallEdge extends EdgeEnds {
  readonly kind: "CALLS";
  readonly lines: readonly number[];
  readonly via: CallRoute;
}

export interface PlainEdge extends EdgeEnds {
  readonly kind: "INHERITS" | "OVERRIDES" | "USES";
}

export interface EdgeEnds {
  readonly from: string;
  readonly to: string;
}

/** How the first call behind an edge was bound. */
export const callRoutes = [
  "scope", // A name defined in an enclosing scope.
  "import", // An imported or included name, or a member of a module or namespace.
  "self", // A member of the caller's own class, or one that it inherits.
  "super", // A base class's member, named as such.
  "class", // A member reached through its class's name.
  "receiver", // A member of the receiver's declared or inferred type.
  "decorator", // Applied as a decorator.
  "binding", // A native function registered under this name, as by pybind11.
] as const;
export type CallRoute = (typeof callRoutes)[number];

/** A file as it is stored: decoded, with `\n` line ends, and with secrets removed. */
export interface SourceFile {
  readonly path: string;
  readonly language: string;
  readonly role: FileRole;
  readonly inFocus: boolean;
  readonly hash: string;
  readonly text: string;
}

/** A path that an ingest left out, or read only in part. */
export interface SkippedPath {
  readonly path: string;
  readonly reason: string;
}
