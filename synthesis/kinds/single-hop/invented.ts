import { draw } from "../../../model/hash.js";
import type { Entity } from "./entities.js";
import type { Survey } from "./survey.js";

const maxDonors = 12;

/** Splits `get_json` before `_json`, and `getJSON` before `JSON`. */
const wordStart = /(?<=[A-Za-z\d])(?=_[A-Za-z])|(?<=[a-z\d])(?=[A-Z])/;

/** An entity like `model` whose name occurs nowhere, made of words from real names as a model's mistakes are. */
export function invent(survey: Survey, model: Entity, key: string): Entity | undefined {
  const words = model.shortName.split(wordStart);
  const donors = donorsFor(survey, model);
  const start = Math.floor(draw(survey.seed, key, "donor") * donors.length);
  for (let step = 0; step < Math.min(maxDonors, donors.length); step++) {
    const [, ...later] = donors[(start + step) % donors.length]?.split(wordStart) ?? [];
    const ending = later.at(-1);
    if (ending === undefined || words.some((own) => ending.toLowerCase().endsWith(own.toLowerCase()))) continue;
    if (words.length > 1 && ending.startsWith("_") !== words.at(-1)?.startsWith("_")) continue;
    const invented = renamed(survey, model, [...words.slice(0, Math.max(1, words.length - 1)), ending].join(""));
    if (invented !== undefined) return invented;
  }
  return undefined;
}

/** Gives nothing if the name is known, or is not one. */
export function renamed(survey: Survey, model: Entity, shortName: string): Entity | undefined {
  const at = model.name.lastIndexOf(model.shortName);
  if (at < 0 || !/^[A-Za-z_]\w*$/.test(shortName) || survey.isKnownWord(shortName)) return undefined;
  const name = model.name.slice(0, at) + shortName + model.name.slice(at + model.shortName.length);
  return { ...model, key: `invented ${name}`, name, shortName, localName: shortName };
}

function donorsFor({ codebase, entity, targets, sources }: Survey, { key, symbol, file }: Entity): string[] {
  if (symbol === undefined) {
    const neighbours = sources(key, "IMPORTS").flatMap((importer) => targets(importer, "IMPORTS"));
    return neighbours.flatMap((path) => entity(path)?.shortName ?? []);
  }
  return codebase
    .symbolsIn(file.path)
    .filter(({ label }) => label === symbol.label)
    .map(({ name }) => name);
}
