import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { joinParts } from "../../synthesis/content.js";
import { loadTokenizer, tokenCounter } from "../../synthesis/tokens.js";

const fragments = [
  "\n",
  "\n\n",
  " ",
  "    ",
  "\t",
  "/",
  "//",
  "}",
  "#",
  '"',
  "'s",
  "def",
  "Name",
  "12",
  "é",
  "漢",
  ".",
];
const text = fc.array(fc.constantFrom(...fragments), { maxLength: 60, size: "max" }).map((all) => all.join(""));
const span = fc.tuple(fc.nat(60), fc.nat(120)).map(([start, length]) => ({ hash: "h", start, end: start + length }));

test.each(["o200k_base", "cl100k_base"])(
  "counting spans piece by piece equals counting their text, in %s",
  async (name) => {
    const tokenizer = await loadTokenizer(name);
    fc.assert(
      fc.property(text, fc.array(fc.oneof(text, span), { maxLength: 5 }), (stored, parts) => {
        expect(tokenCounter(tokenizer, () => stored)(parts)).toBe(
          tokenizer.count(joinParts(parts, new Map([["h", stored]]))),
        );
      }),
      { seed: 1, numRuns: 2000 },
    );
  },
);

test("a special token counts as the text that it is", async () => {
  expect((await loadTokenizer("o200k_base")).count("<|endoftext|>")).toBeGreaterThan(1);
});
