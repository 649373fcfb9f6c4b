import { compareText, unique } from "../../model/collections.js";
import { defined } from "../../model/errors.js";
import type { CodeGraph, GraphEdge, GraphFile, GraphSymbol, Location } from "../../model/graph.js";
import { hasTrait } from "../facts.js";
import { EdgeCollector } from "./edges.js";
import type { Outgoing } from "./edges.js";
import type { ResolverInput } from "./input.js";
import type { Resolver } from "./rules.js";
import { isListed, labels, symbolsOf } from "./symbols.js";
import type { Declaration } from "./unit.js";

/** A file, the symbols whose main location is in it, and the edges that start at those. */
export interface GraphPart {
  readonly file: GraphFile;
  readonly symbols: readonly GraphSymbol[];
  readonly edges: readonly GraphEdge[];
}

export function resolveGraph(resolver: Resolver): CodeGraph {
  const parts = [...graphParts(resolver)];
  return {
    files: parts.map(({ file }) => file),
    symbols: parts.flatMap(({ symbols }) => symbols),
    edges: parts.flatMap(({ edges }) => edges),
  };
}

/** Resolves file by file, in path order. An edge's end or a symbol's parent may come in a later part. */
export function* graphParts(resolver: Resolver): Generator<GraphPart> {
  const collector = new EdgeCollector(resolver);
  for (const input of resolver.files) {
    const unit = resolver.unitAt(input.path);
    if (unit === undefined) {
      yield { file: describeFile(resolver, input, undefined), symbols: [], edges: [] };
      continue;
    }
    collector.collect(unit);
    const ofFile = collector.take(unit.path);
    const symbols = [];
    const edges = ofFile?.edges() ?? [];
    for (const [main, key] of symbolsOf(resolver).keysIn(unit)) {
      for (const declaration of resolver.groupOf(main)) collector.collect(declaration.unit);
      const outgoing = collector.take(key);
      symbols.push(describeSymbol(resolver, main, key, outgoing));
      for (const edge of outgoing?.edges() ?? []) edges.push(edge);
    }
    yield { file: describeFile(resolver, input, ofFile), symbols, edges };
  }
}

function describeFile(resolver: Resolver, input: ResolverInput, outgoing: Outgoing | undefined): GraphFile {
  const { path, language, role, inFocus, hash, lineCount } = input;
  const unit = resolver.unitAt(path);
  return {
    path,
    language,
    role: (unit && resolver.rulesOf(unit).role?.(unit)) ?? role,
    inFocus,
    hash,
    lineCount,
    moduleName: unit && resolver.rulesOf(unit).moduleName(unit),
    library: unit && resolver.rulesOf(unit).library(unit),
    unresolvedCalls: sorted(outgoing?.unresolvedCalls),
    unresolvedImports: sorted(outgoing?.unresolvedImports),
  };
}

function describeSymbol(resolver: Resolver, main: Declaration, key: string, outgoing?: Outgoing): GraphSymbol {
  const symbols = symbolsOf(resolver);
  const { name, category, kind = category } = main.definition;
  const group = resolver.groupOf(main).filter(isListed);
  const shown = resolver.rulesOf(main.unit).shownDeclarations?.(group) ?? group;
  const parent = symbols.parentOf(main);
  const publicPath = symbols.publicPath(main);
  return {
    key,
    label: defined(labels[category]),
    kind,
    name,
    qualifiedName: symbols.qualifiedName(main),
    publicName: publicPath?.name,
    publicModule: publicPath?.module,
    parentKey: (parent && symbols.keyOf(parent)) ?? main.unit.path,
    locations: [locationOf(main), ...group.slice(1).map(locationOf)],
    signatures: unique(shown.flatMap(({ definition }) => definition.signature ?? [])),
    doc: [...shown, ...group].find(({ definition }) => definition.doc !== undefined)?.definition.doc,
    isTest: hasTrait(main.definition, "test"),
    unresolvedCalls: sorted(outgoing?.unresolvedCalls),
    unresolvedBases: sorted(outgoing?.unresolvedBases),
  };
}

function locationOf({ unit, definition }: Declaration): Location {
  const [startLine, endLine] = defined(definition.lines);
  return { path: unit.path, startLine, endLine };
}

function sorted(names: ReadonlySet<string> | undefined): string[] {
  return names === undefined ? [] : [...names].sort(compareText);
}
