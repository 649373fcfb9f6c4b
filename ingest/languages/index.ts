import { posix } from "node:path";
import { UserError } from "../../model/errors.js";
import { didYouMean } from "../../model/suggest.js";
import { c, cpp, cuda } from "./cpp/index.js";
import { go } from "./go/index.js";
import { java } from "./java/index.js";
import type { Language } from "./language.js";
import { python } from "./python/index.js";
import { rust } from "./rust/index.js";
import { javascript, typescript } from "./typescript/index.js";

export const languages: readonly Language[] = [python, cpp, c, cuda, typescript, javascript, go, rust, java];

const byExtension = new Map(languages.flatMap((language) => language.extensions.map((end) => [end, language])));

export function languageOf(path: string): Language | undefined {
  return byExtension.get(posix.extname(path));
}

/** Finds a language by its name or by one of its fence tags. */
export function findLanguage(name: string): Language | undefined {
  const wanted = name.toLowerCase();
  return languages.find((language) => language.name === wanted || language.fenceTags.includes(wanted));
}

export function languageNamed(name: string): Language {
  const language = findLanguage(name);
  if (language !== undefined) return language;
  const names = languages.map((known) => known.name);
  const wayOut = didYouMean(name, names) || ` Use one of ${names.join(", ")}.`;
  throw new UserError("INVALID_INPUT", `Unknown language ${JSON.stringify(name)}.${wayOut}`);
}

export function isManifest(path: string): boolean {
  return languages.some((language) => language.isManifest(path));
}
