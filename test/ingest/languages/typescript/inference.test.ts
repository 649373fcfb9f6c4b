import { expect, test } from "@jest/globals";
import { edgesOf, expectResolution } from "../../../support/fixture.js";

test("the receiver decides which method of a name is called", () =>
  expectResolution(`
=== a.ts
class Mailer { send() {} }
class MockMailer { send() {} }
export class Service {
  constructor(private mailer: Mailer) {}
  send(mockMailer) {
    this.mailer.send();
//              ^ a.ts:Mailer.send
    mockMailer.send();
//             ^ unresolved
    send();
//  ^ unresolved
  }
}
new Service(new Mailer()).send();
//                        ^ a.ts:Service.send
`));

test("a built-in's method is not a project method of its name", () =>
  expectResolution(`
=== a.ts
export class Stack { push() {} get() {} trim() {} }
const lists = new Map<string, number[]>();
lists.get("a").push(1);
//    ^ external
//             ^ external
" a ".toLowerCase().trim();
//                  ^ external
`));

test("parameters, locals and blocks hide outer names", () =>
  expectResolution(`
=== a.ts
export class Class {}
function step() {}
function make(Class) {
  new Class();
//    ^ unresolved
  if (Class) {
    const { step } = Class;
    step();
//  ^ unresolved
  }
  step();
//^ a.ts:step
}
`));

test("calls in callbacks and arrow constants belong to the nearest named function", async () => {
  const fixture = `
=== a.ts
const save = () => {};
const unused = () => {};
export const useStore = () => create({ flush: () => [1].forEach(() => save()) }, unused);
`;
  expect(await edgesOf(fixture, "CALLS")).toEqual(["a.ts:useStore -> a.ts:save"]);
});

test("a callback's parameters take their types from its context", () =>
  expectResolution(`
=== a.ts
export class Sink { next() {} }
type Listener<T> = (value: T) => void;
class Source<T> { constructor(start: (this: Sink, sink: T) => void) {} }
declare function route(...handlers: Listener<Sink>[]): void;
declare function watch(observer: { change?: Listener<Sink> }): void;
new Source<Sink>((sink) => sink.next());
//                              ^ a.ts:Sink.next
new Source(function () { this.next(); });
//                            ^ a.ts:Sink.next
route(() => {}, (sink) => sink.next());
//                             ^ a.ts:Sink.next
watch({ change(sink) { sink.next(); } });
//                          ^ a.ts:Sink.next
const listener: Listener<Sink> = ({ next }) => next();
//                                             ^ unresolved
function listen(): Listener<Sink> { return (sink) => sink.next(); }
//                                                        ^ a.ts:Sink.next
`));

test("types flow through containers, promises and generic functions", () =>
  expectResolution(`
=== a.ts
export class Job { start() {} }
declare const jobs: Job[], byName: Record<string, Job>, pairs: Map<string, Job>;
declare function load<T>(): Promise<T>;
const same = <T>(value: T) => value;
jobs.filter(Boolean).map((job) => job)[0].start();
//                                        ^ a.ts:Job.start
Object.values(byName).forEach((job) => job.start());
//                                         ^ a.ts:Job.start
for (const [, job] of pairs) job.start();
//                               ^ a.ts:Job.start
(await load<Job>()).start();
//                  ^ a.ts:Job.start
same(new Job()).start();
//              ^ a.ts:Job.start
`));

test("a this type keeps the subclass, and statics stay apart from methods", () =>
  expectResolution(`
=== a.ts
export class Base { check(): this { return this; } static of() { return new Text(); } of() {} }
class Text extends Base {
  constructor() { super(); }
//                ^ a.ts:Base
  min() { super.check(); }
//              ^ a.ts:Base.check
}
const text = Base.of;
text().check().min();
//             ^ a.ts:Text.min
`));

test("guards narrow a name or a property", () =>
  expectResolution(`
=== a.ts
export class Cat { speak() {} }
class Dog { speak() {} }
declare function isDog(pet: unknown): pet is Dog;
function greet(pet: Cat | Dog, other: unknown) {
  if (isDog(other)) other.speak();
//                        ^ a.ts:Dog.speak
  if (other.owner instanceof Cat) other.owner.speak();
//                                            ^ a.ts:Cat.speak
  if (!(pet instanceof Cat)) return;
  pet.speak();
//    ^ a.ts:Cat.speak
}
`));

test("a literal argument chooses among overloads", () =>
  expectResolution(`
=== a.ts
export class Request { end() {} }
class Reply { end() {} }
interface App {
  on(event: "request", listener: (request: Request) => void): void;
  on(event: "reply", listener: (reply: Reply) => void): void;
}
declare const app: App;
app.on("reply", (reply) => reply.end());
//                               ^ a.ts:Reply.end
`));

test("syntax that the grammar misreads is still resolved", () =>
  expectResolution(`
=== a.ts
export class Job { start() {} }
interface Box<in out T> { open(): T }
interface Take {
  (): Job
  // With a value.
  <T>(value: T): Box<T>
}
declare const take: Take
take(new Job()).open().start()
//                     ^ a.ts:Job.start
declare const job: Job | undefined
const left = 1 - job!.start()
//                    ^ a.ts:Job.start
const cast = (job.start as Function)()
//                ^ a.ts:Job.start
`));

test("a JSX element calls its component, and a decorator its function", async () => {
  const fixture = `
=== a.tsx
const div = () => null;
const Icon = () => null;
const ui = { Button() {} };
export function Page() { return <div title={<Icon />}><ui.Button>Save</ui.Button></div>; }
function sealed() {}
@sealed class Store {}
`;
  expect(await edgesOf(fixture, "CALLS")).toEqual([
    "a.tsx -> a.tsx:sealed",
    "a.tsx:Page -> a.tsx:Icon",
    "a.tsx:Page -> a.tsx:ui.Button",
  ]);
});

test("extends is inheritance, and implements and Omit are not", async () => {
  const fixture = `
=== base.ts
export class Error {}
export interface Options { size: number }
=== a.ts
import * as base from "./base";
class Error extends base.Error implements base.Options {}
interface Full extends base.Options {}
interface Part extends Omit<base.Options, "size"> {}
`;
  expect(await edgesOf(fixture, "INHERITS")).toEqual(["a.ts:Error -> base.ts:Error", "a.ts:Full -> base.ts:Options"]);
  expect(await edgesOf(fixture, "USES")).toContain("a.ts:Error -> base.ts:Options");
});
