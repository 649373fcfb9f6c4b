import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { extractFacts } from "../../../../ingest/extract.js";
import { typescript } from "../../../../ingest/languages/typescript/index.js";
import { outlineOf } from "../../../../ingest/outline.js";
import { graphOf } from "../../../support/fixture.js";

async function importLines(fixture: string) {
  const { symbols, files } = await graphOf(fixture);
  const shown = symbols.filter(({ publicName }) => publicName !== undefined);
  return Object.fromEntries(shown.map((symbol) => [symbol.publicName, typescript.importLine(symbol, files[0])]));
}

test("a package's public names are those that its entry points reach", async () => {
  expect(
    await importLines(`
=== package.json
{ "name": "kit", "exports": { ".": "./dist/index.js", "./extra": "./dist/extra.js", "./internal/*": "./dist/internal/*.js" } }
=== src/index.ts
export { Queue as Line, Queue, type Options } from "./internal/queue.js";
export * as text from "./text.js";
const _null = () => {};
export { _null as null };
/** @internal */
export function reset() {}
=== src/text.ts
export const pad = () => {};
export const trim = wrap(() => { const local = () => {}; });
export const cases = { to: { upper() {} } };
export type Steps = { run(): void }[];
=== src/extra.ts
export default function plugin() {}
=== src/internal/queue.ts
export class Queue { add() {} private grow() {} #shrink() {} }
export interface Options {}
export function unlisted() {}
`),
  ).toEqual({
    "kit.Queue": 'import { Queue } from "kit";',
    "kit.Queue.add": 'import { Queue } from "kit";',
    "kit.Options": 'import type { Options } from "kit";',
    "kit.text.pad": 'import { text } from "kit";',
    "kit.text.trim": 'import { text } from "kit";',
    "kit.text.cases": 'import { text } from "kit";',
    "kit.text.cases.to": 'import { text } from "kit";',
    "kit.text.cases.to.upper": 'import { text } from "kit";',
    "kit.text.Steps": 'import { text } from "kit";',
    "kit.null": 'import { null as null_ } from "kit";',
    plugin: 'import plugin from "kit/extra";',
  });
});

test("a CommonJS package is required, and an application's files are imported by path", async () => {
  expect(
    await importLines(`
=== package.json
{ "name": "body-reader" }
=== index.js
module.exports = function read() {};
module.exports.json = require("./json");
module.exports.limits = require("./limits");
=== limits.js
const limits = (module.exports = {});
limits.check = function () { const local = {}; local.size = 1; };
=== json.js
module.exports = function json() {};
`),
  ).toEqual({
    'require("body-reader")': 'const bodyReader = require("body-reader");',
    'require("body-reader").limits': 'const bodyReader = require("body-reader");',
    'require("body-reader").limits.check': 'const bodyReader = require("body-reader");',
    'require("body-reader").json': 'const bodyReader = require("body-reader");',
  });
  expect(await importLines("=== src/cart.ts\nexport function clear() {}\nfunction local() {}")).toEqual({
    "./src/cart.clear": 'import { clear } from "./src/cart";',
  });
});

test("overloads are one symbol, with their JSDoc", async () => {
  const { symbols } = await graphOf(`
=== a.ts
/**
 * Reads a size.
 * @param text Such as "2 kB".
 */
export function size(text: string): number;
export function size(text: string, base = 10) { const local = 1; }
`);
  expect(symbols).toMatchObject([
    {
      name: "size",
      doc: 'Reads a size.\n@param text Such as "2 kB".',
      signatures: ["export function size(text: string): number"],
    },
  ]);
});

test("each jest or vitest case is a test that owns its calls", async () => {
  const { symbols, edges } = await graphOf(`
=== a.test.ts
function parse() {}
describe("parse", () => {
  it("reads", () => parse());
  test.each([1])("takes %d", async function () {});
});
test("parse", () => parse());
/a/.test("text", () => {});
`);
  expect(symbols.filter(({ isTest }) => isTest).map(({ name }) => name)).toEqual([
    "parse > reads",
    "parse > takes %d",
    "parse",
  ]);
  expect(edges.map(({ from, to }) => `${from} ${to}`)).toEqual([
    "a.test.ts#parse > reads a.test.ts#parse",
    "a.test.ts#parse~2 a.test.ts#parse",
  ]);
});

test("a call that cannot be bound is recorded under the name that it may reach", async () => {
  const { symbols } = await graphOf(`
=== a.js
export function run(task, done) { task.start(); task.stop.call(task); done(); console.log(new Map()); }
`);
  expect(symbols[0].unresolvedCalls).toEqual(["call", "done", "start", "stop"]);
});

test("an outline keeps signatures and docs, and drops bodies", async () => {
  const text = `
/** A queue. */
export class Queue<in out T> extends Base {
  size = 0;
  @logged
  add(
    item: T,
  ): this { return this; }
}
export const twice = (n: number): number => n * 2;
export const text = {
  pad(value: string) { return value; },
};
export enum Mode { Fast, Slow = 2 }
export type Id = string;
`;
  expect(outlineOf(typescript, await extractFacts({ path: "a.ts", language: "typescript", text })))
    .toBe(`/** A queue. */
export class Queue<in out T> extends Base {
  size = 0;
  add(
    item: T,
  ): this { ... }
}

export const twice = (n: number): number => { ... }

export const text = {
  pad(value: string) { ... },
};

export enum Mode {
  Fast,
  Slow = 2,
}

export type Id = string;`);
});

test("any sequence of tokens is read and resolved without a crash", async () => {
  const token = fc.constantFrom(
    ..."a A b.c this super exports module.exports A.prototype require('./a') import export default from './a' class interface extends type namespace function const return new typeof await if instanceof = => : ; , . ... ( ) { } [ ] < > | * ?".split(
      " ",
    ),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(token, { maxLength: 40, size: "max" }),
      fc.constantFrom("a.ts", "a.js"),
      async (tokens, path) => {
        const text = tokens.join(" ");
        const { diagnostics } = await extractFacts({ path, language: "typescript", text });
        expect(diagnostics.filter(({ message }) => message.startsWith("not read"))).toEqual([]);
        await graphOf(`=== ${path}\n${text}`);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});
