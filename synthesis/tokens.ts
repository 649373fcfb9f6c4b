import { getOrCreate } from "../model/collections.js";
import { defined } from "../model/errors.js";
import type { Document } from "../model/sample.js";
import { isBuiltInTokenizer } from "../model/settings/synthesis.js";
import type { Tokenizer } from "./tokenizer-file.js";

export type CountTokens = (text: string | Document["parts"]) => number;

/** A text cut where no token can reach across, so that the counts of its pieces add up. */
interface CountedText {
  readonly text: string;
  /** From 0 to the text's length. */
  readonly cuts: Uint32Array;
  /** The tokens before each cut. */
  readonly totals: Uint32Array;
}

const encodings = {
  o200k_base: () => import("gpt-tokenizer/encoding/o200k_base"),
  cl100k_base: () => import("gpt-tokenizer/encoding/cl100k_base"),
};

/** Both encodings end a token at a line end, unless more line ends or a slash follow it. */
const safeLineEnd = /\n(?=[ \t]*[\w"#@*}]|[ \t]+\/)/g;

/** `<|endoftext|>` in a user's source is text like any other. */
const specialTokensAsText = { disallowedSpecial: new Set<string>() };

/** Takes the name of a built-in encoding, or the path of a `tokenizer.json`. */
export async function loadTokenizer(name: string): Promise<Tokenizer> {
  if (!isBuiltInTokenizer(name)) return (await import("./tokenizer-file.js")).readTokenizer(name);
  const encoding = await encodings[name]();
  return { count: (text) => encoding.countTokens(text, specialTokensAsText), safeLineEnd };
}

/** Counts exactly, and tokenises each stored text once however many documents quote it. */
export function tokenCounter(tokenizer: Tokenizer, textOf: (hash: string) => string): CountTokens {
  const { count } = tokenizer;
  const texts = new Map<string, CountedText>();

  return (parts) => {
    if (typeof parts === "string") return count(parts);
    let total = 0;
    let uncounted = "";
    for (const part of parts) {
      if (typeof part === "string") {
        uncounted += part;
        continue;
      }
      const { text, cuts, totals } = getOrCreate(texts, part.hash, () => countPieces(textOf(part.hash), tokenizer));
      // A cut is safe only if the span holds the line end before it and the whole piece after it.
      const first = firstAbove(cuts, part.start);
      const last = firstAbove(cuts, part.end) - 2;
      if (first > last) {
        uncounted += text.slice(part.start, part.end);
        continue;
      }
      total += count(uncounted + text.slice(part.start, cuts[first])) + defined(totals[last]) - defined(totals[first]);
      uncounted = text.slice(cuts[last], part.end);
    }
    return total + count(uncounted);
  };
}

function countPieces(text: string, { count, safeLineEnd }: Tokenizer): CountedText {
  const cuts = Uint32Array.from([0, ...Array.from(text.matchAll(safeLineEnd), ({ index }) => index + 1), text.length]);
  let total = 0;
  const totals = cuts.map((cut, index) => (total += index === 0 ? 0 : count(text.slice(cuts[index - 1], cut))));
  return { text, cuts, totals };
}

function firstAbove(sorted: Uint32Array, value: number): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (defined(sorted[middle]) > value) high = middle;
    else low = middle + 1;
  }
  return low;
}
