import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "@jest/globals";
import { compareText } from "../../model/collections.js";
import { shop } from "../support/api.js";
import { useChromium } from "../support/chromium.js";
import { useDatabase } from "../support/database.js";
import { chatDraft, scriptedKind, storedSamples, synthesized } from "../support/datasets.js";
import { ingested } from "../support/ingested.js";

const { connection, database } = useDatabase();
const open = useChromium();
const doc = (name) => readFileSync(new URL(`../../docs/${name}`, import.meta.url), "utf8");
const queries = Object.fromEntries(
  Array.from(doc("browser.md").matchAll(/^### (.*)\n[^]*?```cypher\n([^]*?)```/gm), ([, title, query]) => [
    title,
    query,
  ]),
);

let parameters;
beforeAll(async () => {
  const codebase = await ingested(database, shop);
  const keyOf = (name) => codebase.symbols.find((symbol) => symbol.name === name).key;
  const grounds = { files: ["shop/money.py"], symbols: [keyOf("round_money")], teaches: [keyOf("add_tax")] };
  const kind = scriptedKind(1, () => [chatDraft("Q", "A", grounds)]);
  const { dataset } = await synthesized(database, codebase, [kind], { testShare: 0 });
  const [{ rowId }] = await storedSamples(database, dataset);
  parameters = { repository: codebase.repository.name, name: "shop.money.round_money", row: rowId };
});

/** The files, symbols and samples that Browser would draw. */
function drawn(rows) {
  const nodes = rows
    .flatMap(Object.values)
    .flatMap((value) => value.segments?.flatMap(({ start, end }) => [start, end]) ?? []);
  return [
    ...new Set(nodes.map(({ properties: node }) => node.qualifiedName ?? node.path ?? node.folder ?? "dataset")),
  ].sort(compareText);
}
const names = (rows) => rows.map(({ name }) => name);

const expectations = {
  "Hub files": (rows) => expect(drawn(rows)).toEqual(expect.arrayContaining(["shop/cart.py", "shop/tax.py"])),
  "Hub functions and classes": (rows) => expect(rows[0]).toEqual({ name: "shop.money.round_money", callers: 2 }),
  "Import cycles": (rows) => expect(drawn(rows)).toEqual(["shop/files.py", "shop/mail.py"]),
  Layers: (rows) =>
    expect(rows.map(({ files }) => files.join())).toEqual([
      "shop/money.py",
      "shop/files.py,shop/mail.py,shop/tax.py",
      "shop/cart.py",
      "shop/__init__.py",
    ]),
  "What a change reaches": (rows) =>
    expect(drawn(rows)).toEqual(expect.arrayContaining(["shop.tax.add_tax", "tests.test_cart.test_total"])),
  "Class hierarchies": (rows) => expect(drawn(rows)).toEqual(["shop.cart.Basket", "shop.cart.Cart"]),
  "Untested APIs": (rows) =>
    expect(names(rows).filter((name) => /Cart|add_tax/.test(name))).toEqual([expect.stringMatching(/add_tax$/)]),
  "Untaught APIs": (rows) =>
    expect(names(rows).filter((name) => /round_money|add_tax/.test(name))).toEqual([
      expect.stringMatching(/round_money$/),
    ]),
  "Where a sample came from": (rows) =>
    expect(drawn(rows)).toEqual([
      "dataset",
      "shop.money.round_money",
      "shop.tax.add_tax",
      "shop/money.py",
      "single_hop",
    ]),
  "The samples about an API": (rows) => expect(rows).toMatchObject([{ folder: "single_hop", stale: false }]),
};

test.each(Object.keys(queries))("the manual's query: %s", async (title) => {
  expect(Object.keys(queries)).toEqual(Object.keys(expectations));
  expectations[title](await database.read(queries[title], parameters));
});

test("Neo4j Browser logs in at the printed address, and draws the graph in our style", async () => {
  const { browserUrl, passwordFile } = (await connection.open()).managed;
  const { page, hosts } = await open(browserUrl);
  await page.getByTestId("password").fill(readFileSync(passwordFile, "utf8").trim());
  await page.getByTestId("connect").click();
  await page.getByText("You are connected").first().waitFor();

  async function run(command) {
    await page.getByTestId("activeEditor").locator(".view-lines").click();
    await page.keyboard.insertText(command.replace(/\s+/g, " "));
    await page.getByTestId("editor-Run").click();
  }
  await run(`:style ${doc("browser.grass")}`);
  await run(`:param {repository: "${parameters.repository}"}`);
  await page.getByText(parameters.repository).first().waitFor();
  await run(queries["Class hierarchies"]);

  const nodes = page.locator("g.node");
  await nodes.first().waitFor();
  expect((await nodes.allTextContents()).map((caption) => caption.trim()).sort()).toEqual(["Basket", "Cart"]);
  expect(await nodes.locator("circle.b-outline").first().getAttribute("fill")).toBe("#b45309");
  expect([...hosts].filter(Boolean)).toEqual([new URL(browserUrl).host]);
});
