import { beforeAll, expect, test } from "@jest/globals";
import { shop, useApi } from "../support/api.js";
import { useChromium } from "../support/chromium.js";
import { useDatabase } from "../support/database.js";
import { chatDraft, exported, rowsIn, scriptedKind, synthesized } from "../support/datasets.js";
import { ingested } from "../support/ingested.js";

const { connection, database } = useDatabase();
const api = useApi(connection, {}, "secret");
const open = useChromium();
const markup = '<img src="x" onerror="document.title = 1">';

let dataset;
beforeAll(async () => {
  const codebase = await ingested(database, {
    ...shop,
    "shop/money.py": `def round_money(amount):\n    return '${markup}'\n`,
  });
  const symbols = codebase.symbols.filter(({ name }) => /^(add_tax|round_money)$/.test(name)).map(({ key }) => key);
  const kind = scriptedKind(4, (index) => [chatDraft(`Q${index % 3} ${markup}`, "Yes.", { symbols })]);
  ({ dataset } = await synthesized(database, codebase, [kind], { testShare: 0 }));
});

test("a reviewer logs in, judges a batch from the keyboard, and the export follows", async () => {
  const { page, errors, hosts } = await open(`${api.url}/review`);
  await page.getByLabel("token").fill("secret");
  await page.keyboard.press("Enter");
  await page.locator("#datasets").selectOption(dataset);
  const shown = (text) => page.getByText(text).waitFor();
  await shown("1 of 3 · single_hop");

  const sample = await page.locator("#sample").textContent();
  expect(sample).toContain(markup);
  expect(await page.locator("#evidence").textContent()).toContain(markup);
  expect(await page.locator("img").count()).toBe(0);
  expect(await page.locator("#evidence .line:has(mark)").allTextContents()).toContain(
    "    return round_money(amount * (1 + RATE))",
  );
  expect(await page.locator("#report").textContent()).toMatch(/DUPLICATE.*shop\/mail\.py/);

  for (const [key, expected] of [
    ["r", "2 of 3 · "],
    ["a", "3 of 3 · "],
    ["a", "67% accepted (95% interval: 21% to 94%)"],
    ["ArrowLeft", /^2 of 3 · .*accepted$/],
    ["u", "2 of 3 reviewed · 50% accepted"],
  ]) {
    await page.keyboard.press(key);
    await shown(expected);
  }
  await page.reload();
  await shown(/^2 of 3 · .*not reviewed$/);
  expect({ errors, hosts: [...hosts] }).toEqual({ errors: [], hosts: [new URL(api.url).host] });

  const rows = rowsIn(await exported(database, [dataset]), "single_hop/train.jsonl");
  expect(rows.map(({ messages }) => sample.includes(messages[0].content))).toEqual([false, false]);
});
