import type { Codebase } from "../../../ingest/codebase.js";
import { unique } from "../../../model/collections.js";
import type { GraphSymbol } from "../../../model/graph.js";
import type { Claim } from "../../../model/sample.js";
import type { Holdout } from "../../kind.js";
import { purposeOf } from "../../prose.js";
import { inlineCode, listed } from "../naming.js";

const longestDeclaration = 320;

/** Unless overloads share one body, the symbol's doc, code and edges may each be those of a different one. */
export function hasRivalOverloads(codebase: Codebase, { label, kind, locations, signatures }: GraphSymbol): boolean {
  if (label !== "Function" || kind === "property" || signatures.length < 2) return false;
  const letters = (code: string): string => code.replace(/\W/g, "");
  const bare = new Set(signatures.map(letters));
  return locations.filter((location) => !bare.has(letters(codebase.excerpt(location)))).length !== 1;
}

/** A sentence for a trace, led by a space. It gives every overload or none, since any one might be the wrong one. */
export function recallSignature({ label, signatures }: GraphSymbol): string {
  const declaration = listed(signatures.slice(0, label === "Function" ? undefined : 1).map(inlineCode));
  return declaration !== "" && declaration.length <= longestDeclaration ? ` It is declared as ${declaration}.` : "";
}

/** The first sentence of its doc, if that is sure to be about all of it. */
export function recallPurpose(codebase: Codebase, symbol: GraphSymbol): string | undefined {
  return hasRivalOverloads(codebase, symbol) ? undefined : purposeOf(symbol);
}

export function pathsOf(symbols: readonly GraphSymbol[]): string[] {
  return unique(symbols.map(({ locations }) => locations[0].path));
}

/**
 * One held-out edge sends a sample to the test split, which would swell with samples that state many. So the first
 * edge decides the side, and a sample that another edge would drag across is not made.
 */
export function keepsItsSplit(holdout: Holdout, [first, ...rest]: readonly Claim[]): boolean {
  return !first || holdout.hasEdge(first) || !rest.some((claim) => holdout.hasEdge(claim));
}
