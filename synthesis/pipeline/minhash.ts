/** With 14 bands of 8 hashes, two texts share a band half of the time at a Jaccard similarity near 0.7. */
const BANDS = 14;
const HASHES_PER_BAND = 8;
const WORDS_PER_SHINGLE = 5;

const salts = Uint32Array.from({ length: BANDS * HASHES_PER_BAND }, (_, index) => mix(index + 1));

/** Words of scripts that have no spaces are taken a character at a time. */
const word = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]|[\p{L}\p{N}_]+/gu;

/** Texts that share a band are near duplicates. */
export function minHashBands(text: string): string[] {
  const words = Array.from(text.toLowerCase().matchAll(word), ([found]) =>
    hashOf(Array.from(found, (character) => character.charCodeAt(0))),
  );
  const minima = new Uint32Array(salts.length).fill(0xffffffff);
  for (let start = 0; start <= Math.max(0, words.length - WORDS_PER_SHINGLE); start++) {
    const shingle = hashOf(words.slice(start, start + WORDS_PER_SHINGLE));
    for (let index = 0; index < salts.length; index++) {
      minima[index] = Math.min(minima[index] ?? 0, mix(shingle ^ (salts[index] ?? 0)));
    }
  }
  return Array.from({ length: BANDS }, (_, band) => {
    const values = [...minima.subarray(band * HASHES_PER_BAND, (band + 1) * HASHES_PER_BAND)];
    // Two hashes, since 32 bits would collide by chance within a large dataset.
    return [band, band + BANDS].map((salt) => hashOf([salt, ...values]).toString(36)).join("");
  });
}

function hashOf(values: readonly number[]): number {
  return values.reduce((hash, value) => mix(hash ^ value) + 1, 0x9e3779b9) >>> 0;
}

/** MurmurHash3's finaliser: each bit of the result depends on every bit of the input. */
function mix(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}
