import { expect, test } from "@jest/globals";
import { extractFacts } from "../../../ingest/extract.js";
import { packFacts } from "../../../ingest/packing/pack.js";
import { unpackFacts } from "../../../ingest/packing/unpack.js";

test.each([
  [
    "python",
    "a.py",
    `"""é"""\nfrom a import *\nfrom b import (\n  c)\n@c\nclass A[T](c):\n  def f(self, x: list[T] | None):\n    x.y = super().f(*x, k=1)\n    oops(]\n`,
  ],
  [
    "cpp",
    "a.cpp",
    `#include <a>\nusing namespace n;\ntemplate <class T> decltype(T::x) A<T>::f(int *p) { return new B((C)this->g()); }\n`,
  ],
  [
    "typescript",
    "a.ts",
    `import type { A } from "a";\nexport const f = (a: A) => a.map((b) => new b.C({ d: 1 }));\nimport("e");\n`,
  ],
])("%s facts come back from their packed form unchanged", async (language, path, text) => {
  const facts = await extractFacts({ path, language, text });
  expect(facts.references).not.toEqual([]);
  expect(unpackFacts(packFacts(facts))).toEqual(facts);
});
