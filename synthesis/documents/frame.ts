import type { Codebase } from "../../ingest/codebase.js";
import { unique } from "../../model/collections.js";
import { isTaught } from "../coverage.js";

/** Left for the tokens with which a trainer begins and ends a document. */
export const TRAINER_TOKENS = 2;

/** The library as its users know it, unless the repository holds several. */
export function titleOf(codebase: Codebase): string {
  const [library, ...others] = unique(codebase.files.filter(isTaught).flatMap((file) => file.library ?? []));
  return library !== undefined && others.length === 0 ? library : codebase.repository.name;
}
