import type { Codebase } from "../../../ingest/codebase.js";
import { getOrCreate, groupBy } from "../../../model/collections.js";
import type { EdgeKind, GraphSymbol } from "../../../model/graph.js";
import type { Claim } from "../../../model/sample.js";
import type { Holdout, KindContext } from "../../kind.js";
import { type Entity, entityFinder } from "./entities.js";

/** The codebase with the look-ups that questions need. */
export interface Survey {
  readonly codebase: Codebase;
  readonly seed: number;
  readonly holdout: Holdout;
  readonly entity: (key: string) => Entity | undefined;
  /** The words of a file or of a symbol's code, comments and strings included. */
  readonly wordsIn: (key: string) => ReadonlySet<string>;
  /** Whether a word occurs in any file, whatever its role. */
  readonly isKnownWord: (word: string) => boolean;
  /** Whether no other public top-level symbol has this one's name. */
  readonly isOnlyPublic: (symbol: GraphSymbol) => boolean;
  /** The keys that edges of a kind lead to, or come from. */
  readonly targets: (key: string, kind: Claim["kind"]) => string[];
  readonly sources: (key: string, kind: Claim["kind"]) => string[];
}

export const word = /[\p{L}_$][\p{L}\d_$]*/gu;

export function surveyOf({ codebase, settings, holdout }: KindContext): Survey {
  const wordsByKey = new Map<string, Set<string>>();
  const wordsIn = (key: string): Set<string> =>
    getOrCreate(wordsByKey, key, () => new Set(codeOf(codebase, key).match(word)));

  const allWords = new Set<string>();
  for (const { path } of codebase.files)
    for (const found of `${path} ${codebase.text(path)}`.match(word) ?? []) allWords.add(found);

  const exposed = codebase.symbols.filter(
    ({ publicName, parentKey }) => publicName && codebase.file(parentKey)?.role === "source",
  );
  const exposedByName = groupBy(exposed, ({ name }) => name);

  return {
    codebase,
    seed: settings.seed,
    holdout,
    entity: entityFinder(codebase),
    wordsIn,
    isKnownWord: (candidate) => allWords.has(candidate),
    isOnlyPublic: ({ name }) => exposedByName.get(name)?.length === 1,
    targets: (key, kind) =>
      kind === "CONTAINS"
        ? codebase.children(key).map((child) => child.key)
        : codebase.edgesFrom(key, kind).map((edge) => edge.to),
    sources: (key, kind) =>
      kind === "CONTAINS"
        ? [codebase.symbol(key)?.parentKey ?? []].flat()
        : codebase.edgesTo(key, kind).map((edge) => edge.from),
  };
}

/** A file's text, or a symbol's code in all of its places. */
export function codeOf(codebase: Codebase, key: string): string {
  const locations = codebase.symbol(key)?.locations;
  return locations?.map((location) => codebase.excerpt(location)).join("\n") ?? codebase.text(key);
}

/** The key, and those of all that is defined inside it. */
export function withNested({ codebase }: Survey, key: string): string[] {
  const keys = [key];
  for (const outer of keys) keys.push(...codebase.children(outer).map((child) => child.key));
  return keys;
}

/** The key, and all that any number of edges of a kind lead to. */
export function withReachable({ targets }: Survey, key: string, kind: EdgeKind): string[] {
  const keys = new Set([key]);
  for (const reached of keys) for (const next of targets(reached, kind)) keys.add(next);
  return [...keys];
}
