import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { synthesisSettings } from "../../../model/settings/synthesis.js";
import { joinParts } from "../../../synthesis/content.js";
import { openContext } from "../../../synthesis/context.js";
import { cpt } from "../../../synthesis/kinds/cpt/index.js";
import { unsupervised, useDatabase } from "../../support/database.js";
import { ingested } from "../../support/ingested.js";

const { database } = useDatabase();

/** Each sample's text, and its blocks read back from that text. */
async function pack(codebase, settings = {}) {
  const request = { repository: codebase.repository.name, settings: synthesisSettings.parse(settings) };
  const context = await openContext(database, request, unsupervised.signal);
  const texts = new Map(codebase.files.map(({ hash, path }) => [hash, codebase.text(path)]));
  const samples = (await cpt.plan(context)).items.map((item) => {
    const [{ content, files }] = item.make();
    const text = joinParts(content.parts, texts);
    const blocks = Array.from(text.matchAll(/^--- (\S+)(?: \((\w+).*\))? ---\n([^]*?)\n(?=--- |(?![^]))/gm));
    expect(blocks.map(([, path]) => path)).toEqual(files);
    expect(context.countTokens(text)).toBeLessThanOrEqual(request.settings.window);
    return { text, files, blocks: blocks.map(([, path, form = "whole", body]) => ({ path, form, body })) };
  });
  const bodiesOf = (wanted, wantedForm) =>
    samples.flatMap(({ blocks }) =>
      blocks.filter(({ path, form }) => path === wanted && form === wantedForm).map(({ body }) => body),
    );
  return { samples, bodiesOf, holdout: context.holdout };
}

const definitions = (stem, count) =>
  Array.from({ length: count }, (_, index) => `def ${stem}_${index}(value):\n    return value + ${index}\n`).join(
    "\n\n",
  );

function moduleText(index, { size, imports }, count) {
  const targets = [...new Set<number>(imports.map((target) => target % count))].filter((target) => target !== index);
  const header = targets.map((target) => `from m${target} import f${target}_0\n`).join("");
  const users = targets.map((target) => `def use_${target}():\n    return f${target}_0(1)\n\n\n`).join("");
  return `${header}${users}${definitions(`f${index}`, size)}`;
}

const modules = fc.array(
  fc.record({ size: fc.constantFrom(1, 3, 10, 40), imports: fc.array(fc.nat(11), { maxLength: 7 }) }),
  { minLength: 2, maxLength: 12, size: "max" },
);

test("on any graph, every file is shown in full one to four times, and every dependency is shown", async () => {
  const property = fc.asyncProperty(modules, async (shapes) => {
    const files = shapes.map((shape, index) => [`m${index}.py`, moduleText(index, shape, shapes.length)]);
    const codebase = await ingested(database, Object.fromEntries(files));
    const imports = codebase.edges.filter(({ kind }) => kind === "IMPORTS");
    for (const [packing, window] of [256, 700, 4000].flatMap((size) => [
      ["dfs", size],
      ["cover", size],
    ])) {
      const { samples, bodiesOf } = await pack(codebase, { packing, window });
      for (const [path, text] of files) {
        const copies = [...bodiesOf(path, "whole"), bodiesOf(path, "part").join("")].filter((body) => body !== "");
        expect([1, 2, 3, 4]).toContain(copies.length);
        expect(new Set(copies)).toEqual(new Set([text]));
      }
      const shows = (paths, { from, to }) =>
        packing === "cover"
          ? paths.includes(from) && paths.includes(to)
          : paths.some((path, index) => path === to && paths[index + 1] === from);
      expect(imports.filter((edge) => !samples.some((sample) => shows(sample.files, edge)))).toEqual([]);
    }
  });
  await fc.assert(property, { seed: 3, numRuns: 8, endOnFailure: true });
}, 120_000);

test.each(["dfs", "cover"])("%s puts a chain in one sample, dependencies first", async (packing) => {
  const codebase = await ingested(database, { "a.py": "import b\n", "b.py": "import c\n", "c.py": "x = 1\n" });
  expect((await pack(codebase, { packing })).samples.map(({ files }) => files)).toEqual([["c.py", "b.py", "a.py"]]);
});

test("files that do not fit together show the using definitions, and an outline of the used ones", async () => {
  const codebase = await ingested(database, {
    "tax.py": `def rate(country):\n    """The rate of VAT."""\n    return 0.2\n\n\n${definitions("tax", 40)}`,
    "cart.py": `from tax import rate\n\n\n${definitions("cart", 40)}\n\nclass Cart:\n    def size(self):\n        return 0\n\n    def total(self):\n        return rate("uk")\n`,
  });
  const { bodiesOf } = await pack(codebase, { window: 400 });
  expect(bodiesOf("cart.py", "excerpt")).toEqual([
    'from tax import rate\n# ...\nclass Cart:\n# ...\n    def total(self):\n        return rate("uk")\n',
  ]);
  expect(bodiesOf("tax.py", "excerpt")).toEqual([expect.stringMatching(/^def rate\(country\):\s+"""The rate of VAT/)]);
  expect(bodiesOf("tax.py", "excerpt")[0]).not.toMatch(/0\.2|tax_0/);
  for (const part of bodiesOf("tax.py", "part")) expect(part).toMatch(/^\s*def /);
});

test("one giant line is cut between characters, and special tokens stay as they are", async () => {
  const text = `# A table.\n${definitions("f", 30)}\nTABLE = "${"<|endoftext|>😀 ".repeat(150)}"\n`;
  const parts = (await pack(await ingested(database, { "table.py": text }), { window: 256 })).bodiesOf(
    "table.py",
    "part",
  );
  expect(parts.every((part) => part.isWellFormed())).toBe(true);
  expect(parts.join("").replaceAll("\n", "")).toBe(text.replaceAll("\n", ""));
});

test("docs appear once, in samples of their own", async () => {
  const files = {
    "a.py": "x = 1\n",
    "README.md": "# Shop\n",
    "docs/copy.md": "# Shop\n",
    "docs/use.rst": "Use\n===\n",
  };
  const { samples } = await pack(await ingested(database, files));
  expect(samples.map((sample) => sample.files)).toEqual([["a.py"], ["README.md", "docs/use.rst"]]);
});

test("tests stay out unless asked for, and a held-out test always does", async () => {
  const tests = Array.from({ length: 12 }, (_, index) => `def test_${index}_ok():\n    assert f_0(${index})\n`);
  const files = { "a.py": definitions("f", 1), "tests/test_a.py": `from a import f_0\n${tests.join("\n")}` };
  const codebase = await ingested(database, files);
  expect((await pack(codebase)).samples.map((sample) => sample.files)).toEqual([["a.py"]]);

  const { samples, holdout } = await pack(codebase, { includeTests: true, testShare: 0.5 });
  const all = codebase.symbols.filter(({ isTest }) => isTest);
  const shown = all.filter(({ name }) => samples.some(({ text }) => text.includes(name)));
  expect(shown).toEqual(all.filter(({ key }) => !holdout.hasTest(key)));
  expect(shown.length).toBeGreaterThan(0);
  expect(shown.length).toBeLessThan(all.length);
});
