import { hash } from "node:crypto";
import { sortedBy } from "./collections.js";

/** A 128-bit hash of the parts, in hex. */
export function digest(...parts: readonly (string | number)[]): string {
  return hash("sha256", parts.join("\0").toWellFormed()).slice(0, 32);
}

/** A number in [0, 1) that depends only on the seed and the key, so that the order of work never shows in results. */
export function draw(seed: number, ...key: readonly (string | number)[]): number {
  return Number.parseInt(digest(seed, ...key).slice(0, 13), 16) / 2 ** 52;
}

export function pick<T>(items: readonly T[], seed: number, ...key: readonly (string | number)[]): T {
  const item = items[Math.floor(draw(seed, ...key) * items.length)];
  if (item === undefined) throw new Error("Cannot pick from an empty list.");
  return item;
}

export function shuffled<T>(items: Iterable<T>, seed: number, keyOf: (item: T) => string): T[] {
  return sortedBy(items, (item) => draw(seed, keyOf(item)));
}
