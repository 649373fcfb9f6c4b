import type { Folder } from "./sample.js";

export const decisions = ["accepted", "rejected"] as const;
export type Decision = (typeof decisions)[number];

/** A repository's reviews, by `rowId`. A review is of a row's content, so it holds in every dataset that has the row. */
export type Reviews = ReadonlyMap<string, Decision>;

/** One folder's part in a batch. */
export interface Stratum {
  readonly folder: Folder;
  /** How many samples it was drawn from. */
  readonly population: number;
  readonly reviewed: number;
  readonly accepted: number;
}

/** An estimate of the share of samples that a reviewer would accept, with its 95% interval. */
export interface Acceptance {
  readonly rate: number;
  readonly low: number;
  readonly high: number;
}
