import { checkCode } from "../../../ingest/check/check.js";
import type { Codebase } from "../../../ingest/codebase.js";
import { namesBehindResult } from "../../../ingest/splitting/flow.js";
import type { Split } from "../../../ingest/splitting/types.js";
import type { GraphSymbol } from "../../../model/graph.js";
import type { Rejection } from "../../teacher/types.js";
import { isLibrary, libraryNamesIn, parserFor, type RepositoryTest } from "./tests.js";

type Attempt = Pick<Split, "entry" | "given" | "solution">;

/** Objects to a solution whose result does not depend on the library, whatever else it calls on the way. */
export async function avoidsLibrary(
  codebase: Codebase,
  test: RepositoryTest,
  attempt: Attempt,
): Promise<Rejection | undefined> {
  const { entry, given, solution } = attempt;
  const helpers = `${given}\n${test.written.surroundings().fixtures}`;
  const behind = namesBehindResult(entry, solution, helpers, await parserFor(test.file));
  const known = libraryNamesIn(codebase)(test.file);
  if ([...behind].some((name) => known.has(name))) return undefined;
  if ((await apisNamedIn(codebase, test, solution)).some(({ name }) => behind.has(name))) return undefined;
  return {
    kind: "rejected",
    reason: "AVOIDS_LIBRARY",
    detail: "Its result does not depend on a call into the library.",
  };
}

export async function apisNamedIn(codebase: Codebase, { file }: RepositoryTest, code: string): Promise<GraphSymbol[]> {
  const { uses } = await checkCode(await codebase.resolver(), { language: file.language, code });
  return uses
    .flatMap((key) => codebase.symbol(key) ?? [])
    .filter(({ locations }) => isLibrary(codebase.file(locations[0].path)));
}
