import { expect, test } from "@jest/globals";
import { cpt } from "../../../synthesis/kinds/cpt/index.js";
import { useDatabase } from "../../support/database.js";
import { contentsOf, exported, synthesized } from "../../support/datasets.js";
import { ingested } from "../../support/ingested.js";

const { database } = useDatabase();

test("the card does not take the Library GPL for the GPL that it mentions", async () => {
  const COPYING = "GNU LIBRARY GENERAL PUBLIC LICENSE\nVersion 2\n\nSee the GNU General Public License, version 2.";
  const { dataset } = await synthesized(database, await ingested(database, { COPYING, "a.py": "x = 1\n" }), [cpt]);
  expect(contentsOf(await exported(database, [dataset]))["README.md"]).toContain("| LGPL-2.0 |");
});
