import { expect, test } from "@jest/globals";
import { namesBehindResult } from "../../../ingest/splitting/flow.js";
import { loadParser } from "../../../ingest/syntax/parser.js";

test.each([
  ["python", "def f():\n    a = Lib()\n    b = a.size\n    return b", "", true],
  ["python", "def f():\n    seen = []\n    Lib().each(seen.append)\n    return seen", "", true],
  ["python", "def f(box):\n    return box.size", "def box():\n    return Lib()", true],
  ["python", "def f():\n    a = Lib()\n    return 3", "", false],
  ["python", "def f(x):\n    a = Lib()\n    b = x * 2\n    return b", "", false],
  ["python", "def f():\n    def g():\n        return Lib()\n    return 3", "", false],
  [
    "cpp",
    "struct T : Base { auto f() { return get(); } };",
    "namespace n { struct Base { int get() { return Lib().n; } }; }",
    true,
  ],
  ["cpp", "auto f() { Lib a; int n = 0; a.read(&n); return n; }", "", true],
  ["cpp", "auto f() { Lib a; a.read(); return std::make_tuple(1, true); }", "", false],
  ["typescript", "const f = () => new Lib().size;", "", true],
  ["typescript", "function f() { new Lib(); const size = 1; return { size }; }", "", false],
])("%s: %j", async (grammar, solution, helpers, depends) => {
  expect(namesBehindResult("f", solution, helpers, await loadParser(grammar)).has("Lib")).toBe(depends);
});
