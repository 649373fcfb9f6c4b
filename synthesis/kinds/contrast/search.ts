import { readFile, withChangedFiles } from "../../../ingest/edit/reading.js";
import { memoize } from "../../../ingest/resolve/memoize.js";
import { groupBy, sortedBy } from "../../../model/collections.js";
import { defined } from "../../../model/errors.js";
import { draw } from "../../../model/hash.js";
import { paced } from "../../../model/paced.js";
import type { KindContext } from "../../kind.js";
import { designOf } from "../architecture/design.js";
import { changedFile, type Fault, type Subject } from "./fault.js";
import { detourFaults } from "./import-faults.js";
import { privateFaults, upwardFaults } from "./reach-faults.js";
import { signatureFaults } from "./signature-faults.js";
import { sitesIn } from "./sites.js";

export interface Search {
  /** The kinds of fault take turns, so that any first part of the list is varied. */
  readonly faults: readonly Fault[];
  readonly tried: number;
}

/** Many candidates share a place or fail their proof, and some proved ones are dropped for balance. */
const CANDIDATES_PER_PAIR = 2;
const PROOFS_PER_PAIR = 1.3;
/** Each round resolves the repository again, with at most one change in each file. */
const MOST_ROUNDS = 24;
const MOST_ALIKE = 24;

/** Finds wrong changes, and keeps those that resolving the changed code proves wrong in the way that they claim. */
export const searchFaults = memoize(async (context: KindContext): Promise<Search> => {
  const { codebase, settings, signal } = context;
  const design = designOf(codebase);
  const resolver = await codebase.resolver();
  const wanted = settings.counts.contrast === "all" ? Infinity : settings.counts.contrast;

  // Proving a change parses its file again, so where there is a choice, small files are favoured.
  const cost = (path: string, key: string): number => codebase.text(path).length * draw(settings.seed, "contrast", key);
  const candidates: Fault[] = [];
  for await (const path of paced(
    sortedBy(design.paths, (path) => cost(path, path)),
    signal,
  )) {
    if (candidates.filter(({ pattern }) => pattern === undefined).length >= wanted * CANDIDATES_PER_PAIR) break;
    if (design.importsOf(path).length === 0) continue;
    candidates.push(
      ...faultsIn({ design, resolver, path, text: codebase.text(path), reading: readFile(resolver, path) }),
    );
  }

  // Two faults of one kind in one place would ask one question twice.
  const placeOf = ({ name, path, lines }: Fault): string => `${name} ${path} ${lines.start}`;
  const proved = new Map<string, Fault>();
  const alike = groupBy(
    sortedBy(candidates, ({ path, key }) => cost(path, key)),
    ({ pattern, key }) => pattern ?? key,
  );
  let waiting = inTurns([...alike.values()].flatMap((faults) => faults.slice(0, MOST_ALIKE)));
  let tried = 0;
  for (let count = 0; count < MOST_ROUNDS && waiting.length > 0 && proved.size < wanted * PROOFS_PER_PAIR; count++) {
    const next = groupBy(waiting.slice(0, wanted), ({ path }) => path);
    const round = new Set(Array.from(next.values(), ([first]) => defined(first)));
    const texts = new Map(Array.from(round, (fault) => [fault.path, changedFile(codebase.text(fault.path), fault)]));
    const edited = await withChangedFiles(resolver, texts);
    for await (const fault of paced(round, signal)) {
      if (fault.isProved(readFile(edited, fault.path))) proved.set(placeOf(fault), fault);
    }
    tried += round.size;
    waiting = waiting.filter((fault) => !round.has(fault) && !proved.has(placeOf(fault)));
  }
  return { faults: inTurns([...proved.values()]), tried };
});

function faultsIn(subject: Subject): Fault[] {
  const atCalls = sitesIn(subject).flatMap((site) =>
    [signatureFaults, privateFaults, upwardFaults].flatMap((find) => find(subject, site)),
  );
  return [...detourFaults(subject), ...atCalls];
}

function inTurns(faults: readonly Fault[]): Fault[] {
  return [...groupBy(faults, ({ name }) => name).values()]
    .flatMap((ofName) => ofName.map((fault, turn) => ({ fault, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ fault }) => fault);
}
