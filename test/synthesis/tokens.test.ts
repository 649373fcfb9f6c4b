import { join } from "node:path";
import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { joinParts } from "../../synthesis/content.js";
import { loadTokenizer, tokenCounter } from "../../synthesis/tokens.js";
import { folderWith } from "../support/folder.js";
import { tokenizerFile } from "../support/tokenizer.js";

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

test.each(["o200k_base", "cl100k_base", "a file"])(
  "counting spans piece by piece equals counting their text, in %s",
  async (name) => {
    const tokenizer = await loadTokenizer(name === "a file" ? tokenizerFile() : name);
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
  expect((await loadTokenizer(tokenizerFile(["<eos>"]))).count("<eos>")).toBe(5);
});

test("a file that is no tokenizer is refused by name", async () => {
  const path = join(folderWith({ "config.json": '{"model_type": "qwen3"}' }), "config.json");
  await expect(loadTokenizer(path)).rejects.toThrow(`${path}: it is not a Hugging Face tokenizer.json`);
});
