import { beforeAll, describe, expect, test } from "@jest/globals";
import { promptFor } from "../../../evaluation/context/prompt.js";
import { renderPrompt } from "../../../synthesis/teacher/templates.js";
import { useDatabase } from "../../support/database.js";
import { ingested } from "../../support/ingested.js";
import { shop } from "../../support/shop.js";

const { database } = useDatabase();
const reference = "def settle(price):\n    basket = Cart()\n    basket.add(price, 41)\n    return checkout(basket)";
let codebase;
beforeAll(async () => {
  codebase = await ingested(database, {
    ...shop,
    "docs/recipes.md": `Use \`checkout\` on a \`Cart\`:\n\n    basket=Cart(); basket.add( price,41 ); return checkout( basket )\n`,
    "examples/pay.py": "from shop import Cart, checkout\nprint(checkout(Cart()), 'example')\n",
    "shop/old/tax.py": shop["shop/tax.py"],
  });
});

const task = { suite: "tested", prompt: "Charge for a purchase in a `Cart`.\n\ndef settle(price):", tests: "assert 1" };
const shown = (mode, fields, tokens = 8000) =>
  renderPrompt(promptFor(codebase, { ...task, ...fields }, mode, tokens), 1e6);

test("alone, a model sees the task and nothing else", () => {
  expect(shown("alone", { prompt: "Keep {{context}} as it is." })).toBe("Keep {{context}} as it is.");
});

test("the graph adds what the matched APIs depend on, and how to import them", () => {
  expect(shown("graph", {})).toMatch(/reached with: from shop import checkout[^]*def total_of/);
});

describe.each(["retrieval", "graph"])("%s", (mode) => {
  test("shows source, but no test or example, within the limit", () => {
    expect(shown(mode, {})).toContain("def checkout(cart: Cart)");
    expect(shown(mode, {})).not.toMatch(/test_owed|'example'/);
    expect(shown(mode, {}, 256).length).toBeLessThan(256 * 4 + 300);
  });

  test("leaves out documentation that quotes the reference or the tests", () => {
    expect(shown(mode, {})).toContain("41");
    expect(shown(mode, { reference })).not.toContain("41");
    expect(shown(mode, { tests: reference })).not.toContain("41");
  });

  test("leaves out a module that is to be written, and its copies", () => {
    const prompt = "Write `with_tax` and `_rate`: raise an amount by the sales levy.";
    expect(shown(mode, { prompt })).toContain("return 0.2");
    expect(shown(mode, { prompt, suite: "modules", paths: ["shop/tax.py"] })).not.toMatch(/0\.2|1 \+ _rate/);
  });
});
