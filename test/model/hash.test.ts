import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { draw, shuffled } from "../../model/hash.js";

test("a draw lies in [0, 1)", () => {
  fc.assert(
    fc.property(fc.integer(), fc.string(), (seed, key) => draw(seed, key) >= 0 && draw(seed, key) < 1),
    { seed: 1 },
  );
});

test("a shuffle depends on the seed and the keys, never on the order of arrival", () => {
  fc.assert(
    fc.property(fc.integer(), fc.uniqueArray(fc.string()), (seed, keys) => {
      expect(shuffled(keys, seed, String)).toEqual(shuffled(keys.toReversed(), seed, String));
    }),
    { seed: 1 },
  );
});
