import { sum } from "../model/collections.js";
import type { Interval } from "../model/evaluation.js";

/** Leaves 2.5% of a normal distribution on either side. */
const Z = 1.959964;

/**
 * The chance that k answers drawn from these hold a right one: 1 - C(wrong, k) / C(answers, k). It is the unbiased
 * estimator of Chen et al. (arXiv:2107.03374), as a product that cannot overflow.
 */
export function chanceAtK(answers: number, right: number, k: number): number {
  let allWrong = 1;
  for (let drawn = 0; drawn < k; drawn++) allWrong *= Math.max(0, answers - right - drawn) / (answers - drawn);
  return 1 - allWrong;
}

/**
 * The mean of one share for each task, with Wilson's interval. Answers to one task are not independent, so each task
 * counts once, and a share between 0 and 1 can only vary less than the coin that Wilson assumes.
 */
export function meanShare(shares: readonly number[]): Interval {
  const tasks = shares.length;
  const value = sum(shares, (share) => share) / tasks;
  const weight = Z ** 2 / tasks;
  const centre = (value + weight / 2) / (1 + weight);
  const reach = Math.sqrt(weight * value * (1 - value) + weight ** 2 / 4) / (1 + weight);
  return rounded({ value, low: centre - reach, high: centre + reach, tasks });
}

/**
 * The mean of one difference of shares for each task. As in Agresti and Min's interval for matched pairs, half a task
 * is added for each of the four outcomes, so that a few tasks that agree do not pass for certainty.
 */
export function meanDifference(differences: readonly number[]): Interval {
  const tasks = differences.length;
  const total = sum(differences, (difference) => difference);
  const padded = tasks + 2;
  const centre = total / padded;
  const variance = (sum(differences, (difference) => difference ** 2) + 1) / padded - centre ** 2;
  const reach = Z * Math.sqrt(variance / padded);
  return rounded({ value: total / tasks, low: Math.max(-1, centre - reach), high: Math.min(1, centre + reach), tasks });
}

function rounded({ value, low, high, tasks }: Interval): Interval {
  // Adding 0 turns -0 into 0.
  const round = (share: number): number => Math.round(share * 1e4) / 1e4 + 0;
  return { value: round(value), low: round(low), high: round(high), tasks };
}
