import { groupBy, sum } from "../model/collections.js";
import { defined } from "../model/errors.js";
import { shuffled } from "../model/hash.js";
import type { Acceptance, Stratum } from "../model/review.js";
import type { Database } from "../store/database.js";
import { requireDataset } from "../store/datasets/datasets.js";
import { readReviews } from "../store/datasets/reviews.js";
import { readReviewable } from "../store/datasets/samples.js";

export interface BatchRequest {
  /** Its id. */
  readonly dataset: string;
  readonly size: number;
  readonly seed: number;
}

export interface ReviewBatch {
  readonly sampleIds: readonly string[];
  readonly strata: readonly Stratum[];
  readonly acceptance?: Acceptance;
}

/** The normal quantile of a 95% interval. */
const Z = 1.96;

/**
 * Deals one sample from each folder, and then in proportion to the square root of its size: small folders are seen, and
 * the large ones, which decide the rate, are seen most. A row's place depends only on its content and the seed.
 */
export async function reviewBatch(database: Database, { dataset, size, seed }: BatchRequest): Promise<ReviewBatch> {
  const { repository } = await requireDataset(database, dataset);
  const [samples, reviews] = await Promise.all([readReviewable(database, dataset), readReviews(database, repository)]);
  const piles = groupBy(
    shuffled(samples, seed, ({ rowId }) => rowId),
    ({ folder }) => folder,
  );
  const dealt = [...piles.values()]
    .sort((a, b) => b.length - a.length)
    .flatMap((pile) => pile.map((sample, index) => ({ ...sample, turn: index / Math.sqrt(pile.length) })))
    .sort((a, b) => a.turn - b.turn)
    .slice(0, size);

  const strata = Array.from(
    groupBy(dealt, ({ folder }) => folder),
    ([folder, hand]): Stratum => {
      const decided = hand.flatMap(({ rowId }) => reviews.get(rowId) ?? []);
      const accepted = decided.filter((decision) => decision === "accepted").length;
      return { folder, population: defined(piles.get(folder)).length, reviewed: decided.length, accepted };
    },
  );
  return { sampleIds: dealt.map(({ id }) => id), strata, acceptance: acceptanceOf(strata) };
}

/** Weights each reviewed folder by its size. The interval is Wilson's, at Kish's effective sample size. */
export function acceptanceOf(strata: readonly Stratum[]): Acceptance | undefined {
  const seen = strata.filter(({ reviewed }) => reviewed > 0);
  if (seen.length === 0) return undefined;
  const total = sum(seen, ({ population }) => population);
  const rate = sum(seen, ({ population, accepted, reviewed }) => population * (accepted / reviewed)) / total;
  const size = total ** 2 / sum(seen, ({ population, reviewed }) => population ** 2 / reviewed);
  const centre = (rate * size + Z ** 2 / 2) / (size + Z ** 2);
  const margin = (Z * Math.sqrt(size * rate * (1 - rate) + Z ** 2 / 4)) / (size + Z ** 2);
  return { rate, low: Math.max(0, centre - margin), high: Math.min(1, centre + margin) };
}
