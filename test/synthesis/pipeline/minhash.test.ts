import { expect, test } from "@jest/globals";
import { minHashBands } from "../../../synthesis/pipeline/minhash.js";

const words = (stem, length) => Array.from({ length }, (_, index) => `${stem}${index}`).join(" ");
const resemble = (a, b) => minHashBands(a).some((band) => minHashBands(b).includes(band));

test("case, punctuation and a changed word do not hide a copy", () => {
  expect(resemble(`${words("w", 80)} first`, `${words("W", 80).replaceAll(" ", ", ")} second`)).toBe(true);
});

test("texts that share only a quarter differ", () => {
  expect(resemble(`${words("w", 20)} ${words("a", 60)}`, `${words("w", 20)} ${words("b", 60)}`)).toBe(false);
});

test("texts shorter than a shingle are compared whole", () => {
  expect([resemble("open it", "Open it!"), resemble("open it", "close it")]).toEqual([true, false]);
});

test("text without spaces is compared by its characters", () => {
  const sentence = String.fromCodePoint(...Array.from({ length: 80 }, (_, index) => 0x4e00 + index));
  expect(resemble(`${sentence}吗`, `${sentence}呢`)).toBe(true);
});
