import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { Language, Parser } from "web-tree-sitter";
import { extractFacts } from "../../../ingest/extract.js";
import { MAX_NESTING } from "../../../ingest/syntax/flatten.js";
import { loadParser } from "../../../ingest/syntax/parser.js";
import { ROOT } from "../../../ingest/syntax/tree.js";

const samples = {
  python: `# é 😀\n@wrap(1)\nclass A(B, k=1):\n    """Doc\n    more"""\n\n\n    def f(self, *a, b: "C" = f"{x!r}"):  # why\n        return [i for i in a if i not in b]\n`,
  cpp: `#include <a/b.h>\n/* 😀 */ namespace n { template <class T> struct A : B<T> { ~A(); auto f(int x = 1) const -> T& { return p->g(x); } }; }\n`,
  c: `#define N 3\ntypedef struct { int a[N]; } t; // é\nstatic int f(t *p) { return p->a[0] ? g(p) : 0; }\n`,
  typescript:
    "import a, { type B } from './b';\nexport class C<T> extends a { #x?: T; f = async (y) => `${y}😀`; } // é\n",
  tsx: "const A = ({ b }: P) => <a.B c={b}>é {b?.map((x) => <i key={x} />)}</a.B>;\n",
};

/** Every node as the public cursor reports it. */
function byCursor(parser: Parser, text: string) {
  const tree = parser.parse(text)!;
  const cursor = tree.walk();
  const rows: unknown[] = [];
  const read = (parent?: number) => {
    const { nodeType, nodeIsNamed, currentFieldName, startIndex, endIndex, startPosition, endPosition } = cursor;
    const row = [nodeType, nodeIsNamed, currentFieldName ?? undefined, startIndex, endIndex];
    const index = rows.push(row) - 1;
    if (cursor.gotoFirstChild()) {
      do read(index);
      while (cursor.gotoNextSibling());
      cursor.gotoParent();
    }
    row.push(startPosition.row + 1, endPosition.row + 1, parent, rows.length);
  };
  read();
  cursor.delete();
  tree.delete();
  return rows;
}

test.each(Object.entries(samples))(
  "the flat %s tree equals a cursor's, for broken source too",
  async (name, sample) => {
    const parse = await loadParser(name);
    const parser = new Parser().setLanguage(await Language.load(`dist/assets/tree-sitter-${name}.wasm`));
    const expectSameTree = (text: string) => {
      const tree = parse(text);
      const flat = Array.from({ length: tree.after(ROOT) }, (_, node) => [
        ...[tree.type(node), tree.isNamed(node), tree.field(node), tree.start(node), tree.end(node)],
        ...[tree.line(node), tree.endLine(node), tree.parent(node), tree.after(node)],
      ]);
      expect(flat).toEqual(byCursor(parser, text));
    };
    expectSameTree(sample);
    const cut = fc.tuple(fc.nat(sample.length), fc.nat(12));
    const damaged = cut.map(([at, length]) => (sample.slice(0, at) + sample.slice(at + length)).toWellFormed());
    fc.assert(fc.property(damaged, expectSameTree), { seed: 1, numRuns: 40 });
  },
);

test("a name with a surrogate pair parses wherever the parser's chunks end", async () => {
  const parse = await loadParser("python");
  for (const lead of ["", " "]) expect(parse(`x${lead} = ${"𝐀".repeat(5000)}\n`).nodes.broken).toEqual([]);
});

test("source nested past the limit keeps its other facts, and says what was left out", async () => {
  const deep = `${"f(".repeat(5000)}g()${")".repeat(5000)}`;
  const facts = await extractFacts({ path: "a.py", language: "python", text: `x = ${deep}\ndef kept(): pass\n` });
  expect(facts.definitions.map(({ name }) => name)).toEqual(["x", "kept"]);
  expect(facts.diagnostics).toEqual([{ line: 1, message: `nested more than ${MAX_NESTING} deep`, calls: ["f", "g"] }]);
});
