import type { GraphSymbol } from "../model/graph.js";
import { summaryOf } from "./kinds/naming.js";

/** The name by which users know it. */
export function displayName(symbol: GraphSymbol): string {
  return symbol.publicName ?? symbol.qualifiedName;
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function withArticle(noun: string): string {
  return `${/^(?!union)[aeiou]/.test(noun) ? "an" : "a"} ${noun}`;
}

export function plural(noun: string): string {
  return noun.endsWith("s") ? `${noun}es` : noun.replace(/(?<![aeiou])y$/, "ie") + "s";
}

/** The first sentence of a symbol's doc, if that stands on its own. */
export function purposeOf(symbol: GraphSymbol | undefined): string | undefined {
  const summary = symbol === undefined ? "" : summaryOf(symbol);
  const isProse =
    /^\p{Lu}[^{}]{12,200}[^:,;]$/u.test(summary) && !/\b(?:above|below|following|TODO)\b|>>>|[-=]{3}/.test(summary);
  return isProse ? summary.replace(/(?<![.?!])$/, ".") : undefined;
}

/** "inherit from" gives "inherits from". */
export function thirdPerson(verb: string): string {
  return verb.replace(/^\w+/, "$&s");
}
