import { expect, test } from "@jest/globals";
import { edgesOf, expectResolution, graphOf } from "../../../support/fixture.js";

test("names are followed through barrels, aliases and namespace imports", () =>
  expectResolution(`
=== shapes/circle.ts
export function area() {}
export default function draw() {}
=== shapes/index.ts
export * from "./circle.js";
export * as round from "./circle.js";
export { area as size, default as paint } from "./circle.js";
=== app.ts
import * as shapes from "./shapes";
import draw, { size as measure, round } from "./shapes";
    shapes.area();
//         ^ shapes/circle.ts:area
    shapes.paint();
//         ^ shapes/circle.ts:draw
    measure();
//  ^ shapes/circle.ts:area
    round.area();
//        ^ shapes/circle.ts:area
    draw();
//  ^ unresolved
    size();
//  ^ unresolved
`));

test("a name that a file does not export cannot be imported", () =>
  expectResolution(`
=== a.ts
function hidden() {}
export {};
=== b.ts
import { hidden } from "./a";
    hidden();
//  ^ unresolved
`));

test("barrels that export each other end", () =>
  expectResolution(`
=== a.ts
export * from "./b";
=== b.ts
export * from "./a";
import { absent } from "./a";
    absent();
//  ^ unresolved
`));

test("a library's function is not captured by a project symbol of its name", () =>
  expectResolution(`
=== helpers.ts
export function take() {}
export function describe() {}
=== app.test.ts
import { take } from "rxjs";
    take(1);
//  ^ external
    describe("app", () => {});
//  ^ external
`));

test("aliases and workspace packages lead to source", () =>
  expectResolution(`
=== tsconfig.json
{ "compilerOptions": { "paths": { "@/*": ["app/*"] } } }
=== shared/package.json
{ "name": "@shop/shared", "exports": { ".": "./dist/index.js" } }
=== shared/src/index.ts
export const total = () => 0;
=== app/cart.ts
export const clear = () => {};
=== app/main.ts
import { total } from "@shop/shared";
import { clear } from "@/cart";
    total();
//  ^ shared/src/index.ts:total
    clear();
//  ^ app/cart.ts:clear
`));

test("a dynamic import gives its module", () =>
  expectResolution(`
=== a.ts
export function run() {}
=== b.ts
const { run } = await import("./a");
    run();
//  ^ a.ts:run
import("./a").then((a) => a.run());
//                          ^ a.ts:run
`));

test("imports are marked when they are erased or put off", async () => {
  const names = ["marked", "inline", "elided", "star", "dynamic", "late", "plain"];
  const { edges } = await graphOf(`
${names.map((name) => `=== ${name}.ts\nexport class A {}`).join("\n")}
=== app.ts
import type { A } from "./marked";
import { type A as B } from "./inline";
import { A as C } from "./elided";
import { A as D } from "./plain";
export type * from "./star";
function load(c: C) { return [import("./dynamic"), require("./late"), new D()]; }
`);
  const imports = edges.filter((edge) => edge.kind === "IMPORTS");
  expect(imports.filter((edge) => edge.typeOnly).map(({ to }) => to)).toEqual([
    "elided.ts",
    "inline.ts",
    "marked.ts",
    "star.ts",
  ]);
  expect(imports.filter((edge) => !edge.deferred).map(({ to }) => to)).toEqual(["plain.ts"]);
});

test("a library's own code imports what runs, and its users import its declarations", async () => {
  const fixture = `
=== package.json
{ "name": "log", "main": "lib/log.js", "types": "index.d.ts" }
=== index.d.ts
export function write(): void;
=== lib/log.js
exports.write = () => {};
=== cli.js
require(".");
=== test/log.test.js
require("..");
`;
  expect(await edgesOf(fixture, "IMPORTS")).toEqual(["cli.js -> lib/log.js", "test/log.test.js -> index.d.ts"]);
});

test("import and require each get their own export of a package", async () => {
  const fixture = `
=== package.json
{ "name": "sock", "exports": { "import": "./wrapper.mjs", "require": "./index.js" } }
=== index.js
=== wrapper.mjs
=== a.js
require("sock");
=== b.mjs
import "sock";
`;
  expect(await edgesOf(fixture, "IMPORTS")).toEqual(["a.js -> index.js", "b.mjs -> wrapper.mjs"]);
});

test("a namespace merges with a function, and passes on outer names", () =>
  expectResolution(`
=== server.d.ts
interface Reply { send(): void }
declare namespace server { export type { Reply }; }
declare function server(handle: (reply: server.Reply) => void): void;
export = server;
=== app.ts
import server, { Reply } from "./server";
    server((reply) => reply.send());
//  ^ server.d.ts:server
//                          ^ server.d.ts:Reply.send
`));

test("scripts share their top-level names, unless two define one", () =>
  expectResolution(`
=== a.js
function draw() {}
function main() {}
=== b.js
function main() {}
=== c.js
    draw();
//  ^ a.js:draw
    main();
//  ^ unresolved
=== d.js
export {};
    draw();
//  ^ unresolved
`));
