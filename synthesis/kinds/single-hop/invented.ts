import { draw } from "../../../model/hash.js";
import type { Entity } from "./entities.js";
import type { Survey } from "./survey.js";

const maxNeighbours = 10;

/** Splits `get_json` before `_json`, and `getJSON` before `JSON`. */
const wordStart = /(?<=[A-Za-z\d])(?=_[A-Za-z])|(?<=[a-z\d])(?=[A-Z])/;

/** An entity like `model` whose name occurs nowhere, made of words from real names as a model's mistakes are. */
export function invent(survey: Survey, model: Entity, key: string): Entity | undefined {
  const words = model.shortName.split(wordStart);
  const kept = words.slice(0, Math.max(1, words.length - 1)).join("");
  for (const donors of donorsFor(survey, model)) {
    const endings = donors
      .flatMap((name) => name.split(wordStart).slice(1).at(-1) ?? [])
      .filter((ending) => suits(ending, words));
    const start = Math.floor(draw(survey.seed, key, "donor") * endings.length);
    for (const ending of [...endings.slice(start), ...endings.slice(0, start)]) {
      const invented = renamed(survey, model, kept + ending);
      if (invented !== undefined) return invented;
    }
  }
  return undefined;
}

/** It repeats no word of the name, and is joined on and capitalised as the name's own words are. */
function suits(ending: string, words: readonly string[]): boolean {
  const last = words.at(-1) ?? "";
  if (words.some((own) => ending.toLowerCase().endsWith(own.toLowerCase()))) return false;
  if (/[a-z]/.test(ending) !== /[a-z]/.test(last)) return false;
  return words.length === 1 || ending.startsWith("_") === last.startsWith("_");
}

/** Gives nothing if the name is known, or is not one. */
export function renamed(survey: Survey, model: Entity, shortName: string): Entity | undefined {
  const at = model.name.lastIndexOf(model.shortName);
  if (at < 0 || !/^[A-Za-z_]\w*$/.test(shortName) || survey.isKnownWord(shortName)) return undefined;
  const name = model.name.slice(0, at) + shortName + model.name.slice(at + model.shortName.length);
  return { ...model, key: `invented ${name}`, name, shortName, localName: shortName };
}

/** Names to take a word from, the most alike first. */
function* donorsFor(
  { codebase, entity, targets, sources }: Survey,
  { key, symbol, file }: Entity,
): Generator<string[]> {
  const namesIn = (path: string): string[] =>
    codebase
      .symbolsIn(path)
      .filter(({ label }) => label === (symbol?.label ?? "Function"))
      .map(({ name }) => name);
  if (symbol === undefined) {
    const neighbours = sources(key, "IMPORTS")
      .slice(0, maxNeighbours)
      .flatMap((importer) => targets(importer, "IMPORTS"));
    yield neighbours.flatMap((path) => entity(path)?.shortName ?? []);
  }
  yield namesIn(file.path);
  yield [...targets(file.path, "IMPORTS"), ...sources(file.path, "IMPORTS")].slice(0, maxNeighbours).flatMap(namesIn);
}
