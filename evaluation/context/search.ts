import { getOrCreate, groupBy, sum, unique } from "../../model/collections.js";

/** Finds the items that share a word with the query, best first. */
export type Search<Item> = (query: string) => Item[];

// BM25's usual constants.
const saturation = 1.2;
const lengthWeight = 0.75;

/** Ranks by BM25. Items that score alike keep their order. */
export function searchOver<Item>(items: readonly Item[], textOf: (item: Item) => string): Search<Item> {
  const postings = new Map<string, { place: number; count: number; length: number }[]>();
  const lengths = items.map((item, place) => {
    const terms = termsOf(textOf(item));
    for (const [term, { length: count }] of groupBy(terms, (same) => same)) {
      getOrCreate(postings, term, () => []).push({ place, count, length: terms.length });
    }
    return terms.length;
  });
  const usualLength = sum(lengths, (length) => length) / items.length;

  return (query) => {
    const scores = new Map<number, number>();
    for (const term of unique(termsOf(query))) {
      const found = postings.get(term) ?? [];
      const rarity = Math.log(1 + (items.length - found.length + 0.5) / (found.length + 0.5));
      for (const { place, count, length } of found) {
        const damping = saturation * (1 - lengthWeight + (lengthWeight * length) / usualLength);
        scores.set(place, (scores.get(place) ?? 0) + (rarity * count) / (count + damping));
      }
    }
    return [...scores]
      .sort(([a, first], [b, second]) => second - first || a - b)
      .map(([place]) => items[place] as Item);
  };
}

/** `sendFile` and `send_file` also count as "send" and "file", so that prose finds code. */
function termsOf(text: string): string[] {
  return (text.match(/[\p{L}\d_]+/gu) ?? []).flatMap((name) => {
    const parts = name.split(/_+|(?<=\p{Ll})(?=\p{Lu})/u).filter(Boolean);
    return (parts.length > 1 ? [name, ...parts] : parts).map((term) => term.toLowerCase());
  });
}
