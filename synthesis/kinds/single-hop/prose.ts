import type { GraphSymbol } from "../../../model/graph.js";
import { summaryOf } from "../../teacher/context.js";
import type { Entity } from "./entities.js";

const conjunction = new Intl.ListFormat("en", { type: "conjunction" });

export function code(text: string): string {
  return `\`${text}\``;
}

export function named({ name }: Entity): string {
  return code(name);
}

/** "the method `flask.Flask.run`", with what else it takes to mean one thing. */
export function introduced(entity: Entity): string {
  return `the ${entity.noun} ${named(entity)}${entity.isAmbiguous ? ` (in ${code(entity.file.path)})` : ""}`;
}

export function listed(items: readonly string[]): string {
  return conjunction.format(items);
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

/** The first sentence of a symbol's doc without its markup, if that stands on its own. */
export function purposeOf(symbol: GraphSymbol | undefined): string | undefined {
  const summary = (symbol === undefined ? "" : summaryOf(symbol))
    .replaceAll(/:[\w:]+:`[~!.]*([^`<]*?)(?: ?<[^`]*>)?`/g, "`$1`")
    .replaceAll(/\{@link ([^\s|}]+)[^}]*\}/g, "`$1`")
    .replaceAll("``", "`")
    .replace(/^[@\\]brief /, "");
  const isProse =
    /^\p{Lu}[^{}]{12,200}[^:,;]$/u.test(summary) && !/\b(?:above|below|following|TODO)\b|>>>|[-=]{3}/.test(summary);
  return isProse ? summary.replace(/(?<![.?!])$/, ".") : undefined;
}

/** "inherit from" gives "inherits from". */
export function thirdPerson(verb: string): string {
  return verb.replace(/^\w+/, "$&s");
}
