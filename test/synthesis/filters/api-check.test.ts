import { beforeAll, expect, test } from "@jest/globals";
import { apiCheck } from "../../../synthesis/filters/api-check.js";
import { useDatabase } from "../../support/database.js";
import { chatDraft } from "../../support/datasets.js";
import { ingested } from "../../support/ingested.js";

const { database } = useDatabase();
let codebase;
beforeAll(async () => void (codebase = await ingested(database, { "tax.py": "def rate(country):\n    return 0.2\n" })));

const asserting = (code) =>
  apiCheck.judge({ codebase }, chatDraft("Q", "A", { assertedCode: [{ language: "python", code }] }));

test("an invented name is rejected, with the nearest real one", async () => {
  expect(await asserting("import tax\ntax.rates('uk')")).toMatchObject({
    reason: "UNKNOWN_API",
    detail: expect.stringContaining('Did you mean "rate"?'),
  });
});

test("a real use is kept", async () => {
  expect(await asserting("import tax\ntax.rate('uk')")).toBeUndefined();
});

test("code that is not asserted to be right is not judged", async () => {
  const negative = chatDraft("Does this work?\n```python\nimport tax\ntax.rates()\n```", "No.");
  expect(await apiCheck.judge({ codebase }, negative)).toBeUndefined();
});

test("code past the checker's limit is rejected, and does not stop the job", async () => {
  expect(await asserting("x = 1\n".repeat(40_000))).toMatchObject({ reason: "TOO_LONG" });
});
