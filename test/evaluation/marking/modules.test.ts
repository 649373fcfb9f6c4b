import { beforeAll, expect, test } from "@jest/globals";
import { markModules } from "../../../evaluation/marking/modules.js";
import { filesIn } from "../../../evaluation/marking/written-files.js";
import { useDatabase } from "../../support/database.js";
import { ingested } from "../../support/ingested.js";

const { database } = useDatabase();
const files = {
  "shop/__init__.py": "",
  "shop/money.py": "LIMIT = 9\n\ndef rounded(amount, places=2):\n    return round(amount, places)\n",
  "shop/tax.py": "from . import money\n\ndef with_tax(amount, kind='vat'):\n    return money.rounded(amount * 1.2)\n",
  "shop/cart.py": "from .tax import with_tax\n\nclass Cart:\n    def total(self):\n        return with_tax(1)\n",
  "web/money.ts": "export function rounded(amount: number): number {\n  return amount;\n}\n",
  "web/tax.ts": 'import { rounded } from "./money";\nexport function withTax(a: number) {\n  return rounded(a);\n}\n',
  "web/cart.ts": 'import { withTax } from "./tax";\nexport class Cart {}\nexport const total = withTax(1);\n',
  "include/shop/money.h": "namespace shop { struct Money { int cents() const; }; }\n",
  "include/shop/tax.h": '#include "shop/money.h"\nnamespace shop {\ninline int tax(Money m) { return m.cents(); }\n}\n',
  "include/shop/cart.h": '#include "shop/tax.h"\nnamespace shop { struct Cart {}; }\n',
};
let codebase;
beforeAll(async () => (codebase = await ingested(database, files)));

const block = (code) => `\`\`\`\n${code}\n\`\`\``;

test.each([
  ["shop/tax.py", "amount, kind='vat'", '\n    amount,\n    kind="vat",\n', "sound"],
  ["shop/tax.py", "from . import money", "from . import money, cart", "cycle"],
  ["shop/tax.py", "    return", "    from .cart import Cart\n    return", "sound"],
  ["shop/tax.py", "kind='vat'", "kind, rate", "mismatch"],
  ["shop/tax.py", "* 1.2", "* 1.2, digits=1", "mismatch"],
  ["shop/tax.py", "money.rounded", "money.round_up", "invented"],
  ["shop/tax.py", "1.2", "money.RATE", "invented"],
  ["shop/tax.py", "money.rounded", "rounded_up", "invented"],
  ["shop/tax.py", "import money", "import money\nfrom .rates import VAT", "invented"],
  ["web/tax.ts", "export", 'import { Cart } from "./cart";\nnew Cart();\nexport', "cycle"],
  ["web/tax.ts", "export", 'import type { Cart } from "./cart";\nexport', "sound"],
  ["web/tax.ts", "rounded(a)", "rounded(a, 2)", "mismatch"],
  ["web/tax.ts", /rounded/g, "roundUp", "invented"],
  ["web/tax.ts", "export", 'import "./rates";\nexport', "invented"],
  ["include/shop/tax.h", "namespace", '#include "cart.h"\nnamespace', "cycle"],
  ["include/shop/tax.h", "Money m", "Money m, int rate", "mismatch"],
  ["include/shop/tax.h", "cents()", "pence()", "invented"],
  ["include/shop/tax.h", "m.cents()", "shop::levy(m)", "invented"],
  ["include/shop/tax.h", "namespace", '#include "shop/rates.h"\nnamespace', "invented"],
])("%s with %j as %j is marked %s", async (path, from, to, mark) => {
  const marking = await markModules(codebase, { paths: [path] }, block(files[path].replace(from, to)));
  expect(Object.keys(marking).filter((name) => marking[name] === true)).toEqual([mark]);
});

test("files that are written together are checked against each other, and must all be given", async () => {
  const task = { paths: ["shop/money.py", "shop/tax.py"] };
  const tax = `### tax.py\n${block(files["shop/tax.py"].replace("1.2", "money.RATE"))}`;
  const money = `\`shop/money.py\`\n${block(`${files["shop/money.py"]}RATE = 1.2`)}`;
  expect(await markModules(codebase, task, `${tax}\n\n${money}`)).toMatchObject({ sound: true });
  expect(await markModules(codebase, task, money)).toMatchObject({ sound: false, unanswered: true });
});

test("a block belongs to the file that its first line names, or else they go in order", () => {
  const paths = ["a/x.py", "b/x.py"];
  const labelled = filesIn(`${block("# b/x.py\nB")}\n${block("# File: a/x.py\nA")}`, paths, "python");
  expect([...labelled.values()]).toEqual(["# File: a/x.py\nA\n", "# b/x.py\nB\n"]);
  expect([...filesIn(`${block("A")}\n${block("B")}`, paths, "python").values()]).toEqual(["A\n", "B\n"]);
});
