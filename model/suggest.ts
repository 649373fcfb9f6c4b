import { distance } from "fastest-levenshtein";
import { compareText, unique } from "./collections.js";

/** The real names that `name` is most likely a slip for, best first. */
export function nearestNames(name: string, candidates: Iterable<string>, count = 3): string[] {
  const wanted = name.toLowerCase();
  return unique(candidates)
    .map((candidate) => {
      const folded = candidate.toLowerCase();
      const overlaps =
        Math.min(folded.length, wanted.length) > 2 && (folded.includes(wanted) || wanted.includes(folded));
      const share = distance(wanted, folded) / Math.max(wanted.length, folded.length);
      return { candidate, share: overlaps ? share / 2 : share };
    })
    .filter(({ share }) => share <= 0.5)
    .sort((a, b) => a.share - b.share || compareText(a.candidate, b.candidate))
    .slice(0, count)
    .map(({ candidate }) => candidate);
}

/** A sentence to end an error with, led by a space, or nothing if no name is near. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  const [nearest] = nearestNames(name, candidates, 1);
  return nearest === undefined ? "" : ` Did you mean "${nearest}"?`;
}
