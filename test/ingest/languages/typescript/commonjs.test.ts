import { expect, test } from "@jest/globals";
import { edgesOf, expectResolution } from "../../../support/fixture.js";

test("every way of exporting is followed", () =>
  expectResolution(`
=== named.js
exports.a = function () {};
module.exports.b = () => exports.a();
//                               ^ named.js:a
const api = exports;
api.c = () => {};
=== literal.js
function d() {}
module.exports = { d, e() { this.d(); }, ...require("./named") };
//                               ^ literal.js:d
=== whole.js
exports = module.exports = create;
function create() {}
exports.extra = () => {};
=== app.js
const { a, b: renamed } = require("./named");
const literal = require("./literal");
const create = require("./whole");
    a();
//  ^ named.js:a
    renamed();
//  ^ named.js:b
    literal.e();
//          ^ literal.js:e
    literal.c();
//          ^ named.js:c
    create();
//  ^ whole.js:create
    create.extra();
//         ^ whole.js:extra
=== modern.mjs
import create, { extra } from "./whole.js";
import named from "./named.js";
    create();
//  ^ whole.js:create
    extra();
//  ^ whole.js:extra
    named.a();
//        ^ named.js:a
`));

test("modules that stand for each other end", () =>
  expectResolution(`
=== a.js
const own = exports;
module.exports = own;
=== b.js
require("./a").absent();
//             ^ unresolved
`));

const shapes = `
=== shape.js
Shape.prototype.describe = function () { return this.area(); };
//                                                   ^ shape.js:Shape.area
function Shape() { this.log = new Log(); }
Shape.prototype.area = function () { this.log.write(); };
//                                            ^ shape.js:Log.write
function Log() {}
Log.prototype = { write() {} };
module.exports = Shape;
exports.area = () => {};
=== circle.js
const Shape = require("./shape");
function Circle() { Shape.call(this); }
require("util").inherits(Circle, Shape);
Object.assign(Circle.prototype, { area() {} });
function Square() {}
Square.prototype = Object.create(Shape.prototype);
new Circle().describe();
//           ^ shape.js:Shape.describe
new Square().area();
//           ^ shape.js:Shape.area
`;

test("a constructor function and its prototype are a class", async () => {
  await expectResolution(shapes);
  expect(await edgesOf(shapes, "INHERITS")).toEqual([
    "circle.js:Circle -> shape.js:Shape",
    "circle.js:Square -> shape.js:Shape",
  ]);
  expect(await edgesOf(shapes, "OVERRIDES")).toEqual(["circle.js:Circle.area -> shape.js:Shape.area"]);
  expect(await edgesOf(shapes, "CALLS")).toContain("circle.js:Circle.Circle -> shape.js:Shape");
});

test("an object that is filled in after it is made is a module", () =>
  expectResolution(`
=== app.js
var app = (exports = module.exports = {});
app.init = function () { this.configure(); };
//                            ^ app.js:app.configure
app.configure = function () {};
=== main.js
require("./app").init();
//               ^ app.js:app.init
`));

test("a field holds any of the values that it is given", () =>
  expectResolution(`
=== a.js
class Suite { reset() {} }
exports.Suite = Suite;
class Runner {
  constructor() { this.suite = new exports.Suite(); this.run = this.run.bind(this); }
  clear() { this.suite = null; }
  run() { this.suite.reset(); }
//                   ^ a.js:Suite.reset
}
new Runner().run();
//           ^ a.js:Runner.run
`));

test("JSDoc gives types to JavaScript", () =>
  expectResolution(`
=== a.js
class Job { start() {} }
/**
 * @param {?Job} first
 * @param {Job[]} rest
 * @returns {Promise<Job>}
 */
async function queue(first, rest, other) {
  first.start();
//      ^ a.js:Job.start
  for (const job of rest) job.start();
//                            ^ a.js:Job.start
  other.start();
//      ^ unresolved
}
(await queue()).start();
//              ^ a.js:Job.start
`));

test("a variable that is given a function of its own type ends", () =>
  expectResolution(`
=== a.js
let handle;
handle = function (event) { event.stop(); };
//                                ^ unresolved
`));
