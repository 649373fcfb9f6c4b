import { posix } from "node:path";
import type { Codebase } from "../../../ingest/codebase.js";
import { languageNamed } from "../../../ingest/languages/index.js";
import type { Language } from "../../../ingest/languages/language.js";
import { getOrCreate, groupBy } from "../../../model/collections.js";
import type { GraphFile, GraphSymbol } from "../../../model/graph.js";
import { isTaught } from "../../coverage.js";
import { displayName } from "../../prose.js";
import { inlineCode } from "../naming.js";

/** A file or symbol, as a question names it. */
export interface Entity {
  readonly key: string;
  /** "method", "module". */
  readonly noun: string;
  /** As users know it. */
  readonly name: string;
  /** The last part of the name, which is what code that uses it must spell. */
  readonly shortName: string;
  /** Something else has the same name, so a question must give the path as well. */
  readonly isAmbiguous: boolean;
  readonly file: GraphFile;
  readonly language: Language;
  readonly symbol?: GraphSymbol;
}

/** Finds the entity with a key, unless it is not taught or cannot be told from another. */
export function entityFinder(codebase: Codebase): (key: string) => Entity | undefined {
  const symbolsByName = groupBy(codebase.symbols, displayName);
  const filesByModule = groupBy(codebase.files, (file) => file.moduleName);

  function fileEntity(file: GraphFile): Entity {
    const language = languageNamed(file.language);
    const moduleName = filesByModule.get(file.moduleName)?.length === 1 ? file.moduleName : undefined;
    const stem = posix.parse(file.path).name;
    const lastPart = file.moduleName?.split(/[./]/).at(-1) ?? stem;
    return {
      key: file.path,
      noun: language.importVerb === "import" ? "module" : "file",
      name: moduleName ?? file.path,
      shortName: file.moduleName?.includes(stem) ? stem : lastPart,
      isAmbiguous: false,
      file,
      language,
    };
  }

  function symbolEntity(symbol: GraphSymbol, file: GraphFile): Entity | undefined {
    const name = displayName(symbol);
    const rivals = symbolsByName.get(name)?.filter((other) => other !== symbol) ?? [];
    const isLocal = codebase.symbol(symbol.parentKey)?.label === "Function";
    if (isLocal || symbol.isTest) return undefined;
    if (rivals.some(({ kind, locations }) => kind === symbol.kind && locations[0].path === file.path)) return undefined;
    return {
      key: symbol.key,
      noun: symbol.kind,
      name,
      shortName: symbol.name,
      isAmbiguous: rivals.some((rival) => rival.kind === symbol.kind && !isCopy(rival)),
      file,
      language: languageNamed(file.language),
      symbol,
    };
  }

  /** A single-header build repeats the whole library, and means the same by each name. */
  function isCopy({ locations }: GraphSymbol): boolean {
    return codebase.file(locations[0].path)?.role === "generated";
  }

  const found = new Map<string, Entity | undefined>();
  return (key) =>
    getOrCreate(found, key, () => {
      const symbol = codebase.symbol(key);
      const file = codebase.file(symbol?.locations[0].path ?? key);
      if (file === undefined || !isTaught(file)) return undefined;
      return symbol === undefined ? fileEntity(file) : symbolEntity(symbol, file);
    });
}

export function named({ name }: Entity): string {
  return inlineCode(name);
}

/** "the method `flask.Flask.run`", with what else it takes to mean one thing. */
export function introduced(entity: Entity): string {
  return `the ${entity.noun} ${named(entity)}${entity.isAmbiguous ? ` (in ${inlineCode(entity.file.path)})` : ""}`;
}
