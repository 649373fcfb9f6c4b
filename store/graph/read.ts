import { compareText } from "../../model/collections.js";
import type { CallRoute, EdgeKind, GraphEdge, GraphSymbol, SymbolLabel } from "../../model/graph.js";
import type { Repository } from "../../model/repository.js";
import type { Database, Transaction } from "../database.js";
import { lockRepository, unusableRepository } from "./repositories.js";
import { parseLocation, type StoredFile, type StoredGraph } from "./rows.js";

/** Runs reads that all see one revision of a ready repository. */
export async function withRevision<Result extends object>(
  database: Database,
  name: string,
  read: (transaction: Transaction, repository: Repository) => Promise<Result>,
): Promise<Result> {
  const result = await database.transaction(async (transaction) => {
    // Neo4j has no snapshot reads, so only the lock keeps a re-ingest from committing between two of them.
    const repository = await lockRepository(transaction, name);
    return repository?.ready ? read(transaction, repository) : undefined;
  });
  if (result === undefined) throw await unusableRepository(database, name);
  return result;
}

// Lists, since every key of a map would be sent again with each row.
type EdgeValues = [kind: EdgeKind, to: string, lines: number[], via: CallRoute, typeOnly: boolean, deferred: boolean];
type SymbolValues = [
  key: string,
  label: SymbolLabel,
  kind: string,
  name: string,
  qualifiedName: string,
  publicName: string | null,
  publicModule: string | null,
  parentKey: string,
  path: string,
  startLine: number,
  endLine: number,
  otherLocations: string[] | null,
  signature: string | null,
  otherSignatures: string[] | null,
  doc: string | null,
  isTest: boolean,
  unresolvedCalls: string[] | null,
  unresolvedBases: string[] | null,
];

const symbolValues = `[n.key, CASE WHEN n:Function THEN 'Function' WHEN n:Class THEN 'Class' ELSE 'Variable' END,
  n.kind, n.name, coalesce(n.fullQualifiedName, n.qualifiedName),
  n.publicName, n.publicModule, [(parent:Repotutor)-[:CONTAINS]->(n) | parent.key][0],
  n.path, n.startLine, n.endLine, n.otherLocations, n.signature, n.otherSignatures, n.doc, n.isTest,
  n.unresolvedCalls, n.unresolvedBases]`;
const outgoingEdges = `[(n)-[r:IMPORTS|CALLS|INHERITS|OVERRIDES|USES]->(target:Repotutor) |
  [type(r), target.key, r.lines, r.via, r.typeOnly, r.deferred]]`;

/** The whole graph, or the part that the files at `paths` define, in an order that depends on the graph alone. */
export async function readGraph(
  transaction: Transaction,
  repository: string,
  paths?: readonly string[],
): Promise<StoredGraph> {
  const read = <Values>(label: string, values: string): Promise<{ values: Values; edges: EdgeValues[] }[]> =>
    transaction.run(
      `MATCH (n:${label}:Repotutor {repository: $repository}) WHERE $paths IS NULL OR n.path IN $paths
       RETURN ${values} AS values, ${outgoingEdges} AS edges`,
      { repository, paths: paths ?? null },
    );
  const fileRows = await read<FileProperties>("File", "properties(n)");
  const symbolRows = await read<SymbolValues>("Symbol", symbolValues);
  const edges = [
    ...fileRows.flatMap((row) => row.edges.map((edge) => toEdge(row.values.path, edge))),
    ...symbolRows.flatMap((row) => row.edges.map((edge) => toEdge(row.values[0], edge))),
  ];
  return {
    files: fileRows.map((row) => toFile(row.values)).sort((a, b) => compareText(a.path, b.path)),
    symbols: symbolRows.map((row) => toSymbol(row.values)).sort(compareSymbols),
    edges: edges.sort((a, b) => compareText(a.from, b.from) || compareText(a.kind, b.kind) || compareText(a.to, b.to)),
  };
}

export async function readGraphHashes(transaction: Transaction, repository: string): Promise<Map<string, string>> {
  const [row] = await transaction.run<{ hashes: [string, string][] }>(
    "MATCH (n:File:Repotutor {repository: $repository}) RETURN collect([n.path, n.graphHash]) AS hashes",
    { repository },
  );
  return new Map(row?.hashes);
}

type FileProperties = Omit<StoredFile, "unresolvedCalls" | "unresolvedImports"> & Partial<StoredFile>;

function toFile(properties: FileProperties): StoredFile {
  const { path, language, role, inFocus, hash, lineCount, moduleName, library, factsId, graphHash } = properties;
  const { unresolvedCalls = [], unresolvedImports = [] } = properties;
  const file = { path, language, role, inFocus, hash, lineCount, moduleName, library, factsId, graphHash };
  return { ...file, unresolvedCalls, unresolvedImports };
}

function toSymbol(values: SymbolValues): GraphSymbol {
  const [key, label, kind, name, qualifiedName, publicName, publicModule, parentKey, ...more] = values;
  const [path, startLine, endLine, otherLocations, signature, otherSignatures, doc, isTest, calls, bases] = more;
  return {
    key,
    label,
    kind,
    name,
    qualifiedName,
    publicName: publicName ?? undefined,
    publicModule: publicModule ?? undefined,
    parentKey,
    locations: [{ path, startLine, endLine }, ...(otherLocations ?? []).map(parseLocation)],
    signatures: signature === null ? [] : [signature, ...(otherSignatures ?? [])],
    doc: doc ?? undefined,
    isTest,
    unresolvedCalls: calls ?? [],
    unresolvedBases: bases ?? [],
  };
}

function toEdge(from: string, [kind, to, lines, via, typeOnly, deferred]: EdgeValues): GraphEdge {
  if (kind === "CALLS") return { kind, from, to, lines, via };
  return kind === "IMPORTS" ? { kind, from, to, lines, typeOnly, deferred } : { kind, from, to };
}

function compareSymbols(a: GraphSymbol, b: GraphSymbol): number {
  const [first, second] = [a.locations[0], b.locations[0]];
  return compareText(first.path, second.path) || first.startLine - second.startLine || compareText(a.key, b.key);
}
