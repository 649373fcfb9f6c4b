import { sum } from "./collections.js";

export interface Named {
  readonly name: string;
  readonly qualifiedName: string;
  readonly publicName: string | null;
}

/** `parseHTTPDate_v2` gives parse, http, date, v, 2. */
export function wordsOf(text: string): string[] {
  const words = text.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{N}+|[\p{Lo}\p{Lm}\p{Lt}\p{M}]+/gu) ?? [];
  return words.map((word) => word.toLowerCase());
}

/** How well a search text fits a symbol, from 0 to 1. */
export function nameMatch(text: string, { name, qualifiedName, publicName }: Named): number {
  if ([name, qualifiedName, publicName].includes(text.trim())) return 1;
  const terms = wordsOf(text);
  const own = wordsOf(name);
  const surrounding = wordsOf(`${qualifiedName} ${publicName ?? ""}`);
  const found = sum(terms, (term) => Math.max(fit(term, own), 0.7 * fit(term, surrounding))) / (terms.length || 1);
  const covered = sum(terms, (term) => term.length * fit(term, own)) / (own.join("").length || 1);
  return 0.5 * found + 0.4 * Math.min(covered, 1);
}

/** A term may run over several words, as "sendfile" does. It fits best where it starts and ends with them. */
function fit(term: string, words: readonly string[]): number {
  let best = words.join("").includes(term) ? 0.3 : 0;
  for (const start of words.keys()) {
    let run = "";
    for (const word of words.slice(start)) if (run.length < term.length) run += word;
    if (run.startsWith(term)) best = Math.max(best, run === term ? 1 : 0.7);
  }
  return best;
}
