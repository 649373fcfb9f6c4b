import { expect, test } from "@jest/globals";
import { edgesOf, expectResolution } from "../../../support/fixture.js";

test("a name is sought in the namespaces around it, in whichever file they are opened", () =>
  expectResolution(`
=== a.h
namespace lib { void log(); namespace io { void log(); void open(); } }
=== a.cpp
#include "a.h"
namespace lib::io { void run() { log(); lib::log(); ::lib::io::open(); } }
//                               ^ a.h:lib::io::log
//                                           ^ a.h:lib::log
//                                                             ^ a.h:lib::io::open
`));

test("using directives, using declarations, aliases and inline namespaces lead to the definition", () =>
  expectResolution(`
=== a.cpp
namespace lib { inline namespace v2 { void start(); } namespace io { void read(); void seek(); } }
namespace files = lib::io;
void before() { seek(); }
//              ^ unresolved
void run() {
  using lib::io::read;
  read();
//^ a.cpp:lib::io::read
  using namespace lib;
  using namespace io;
  seek(); start(); files::read(); lib::v2::start();
//^ a.cpp:lib::io::seek
//        ^ a.cpp:lib::start
//                        ^ a.cpp:lib::io::read
//                                         ^ a.cpp:lib::start
}
`));

test("a used namespace does not hide a nearer name", () =>
  expectResolution(`
=== a.cpp
namespace lib { void step(); }
namespace app {
void step();
void run() { using namespace lib; step(); }
//                                ^ a.cpp:app::step
}
`));

test("a function that is not included is not called", () =>
  expectResolution(`
=== other.h
void flush_all();
=== a.cpp
#include <vendor/io.h>
void run() { flush_all(); }
//           ^ unresolved
`));

test("an .inl file sees what its includer has declared", () =>
  expectResolution(`
=== box.h
void check();
template <class T> struct Box { void open(); void close(); };
#include "box.inl"
=== box.inl
template <class T> void Box<T>::open() { check(); close(); }
//                                       ^ box.h:check
//                                                ^ box.h:Box::close
`));

test("locals and parameters hide functions, from their declaration on", () =>
  expectResolution(`
=== a.cpp
void done();
void run(void (*step)()) {
  done();
//^ a.cpp:done
  auto done = [] {};
  done(); step();
//^ unresolved
//        ^ unresolved
}
void step();
`));

test("a call also looks in the namespaces of its arguments", () =>
  expectResolution(`
=== a.cpp
namespace geo { struct Point {}; double norm(Point); }
namespace text { struct Word {}; double norm(Word); }
void run(geo::Point point) { norm(point); }
//                           ^ a.cpp:geo::norm
`));

test("overloads in different namespaces are told apart by their arguments, or left unresolved", () =>
  expectResolution(`
=== a.cpp
namespace a { struct A {}; void put(A); }
namespace b { struct B {}; void put(B); }
using namespace a;
using namespace b;
void known(B item) { put(item); }
//                   ^ a.cpp:b::put
template <class T> void unknown(T item) { put(item); }
//                                        ^ unresolved
`));

test("a function of ours that cannot take the arguments does not capture the system's", () =>
  expectResolution(`
=== a.cpp
#include <unistd.h>
int read(const char* path);
void run(char* buffer) { read(0, buffer, 8); }
//                       ^ unresolved
`));

test("specialising a standard template does not make it ours", () =>
  expectResolution(`
=== a.cpp
struct Key {};
namespace std { template <> struct hash<Key> { hash(); }; }
void run() { std::hash<int>(); }
//                ^ external
`));

test("a base is found past an export macro, through an alias, and never as the class itself", async () => {
  const fixture = `
=== a.h
namespace core { struct Task {}; }
using Base = core::Task;
namespace app { class APP_EXPORT Task final : public core::Task {}; }
struct Job : Base {};
class APP_EXPORT Plain {};
`;
  expect(await edgesOf(fixture, "INHERITS")).toEqual(["a.h:app::Task -> a.h:core::Task", "a.h:Job -> a.h:core::Task"]);
});

test("only a virtual method is overridden", async () => {
  const fixture = `
=== a.h
struct Base { virtual void run(); void stop(); };
struct Derived : Base { void run(); void stop(); };
`;
  expect(await edgesOf(fixture, "OVERRIDES")).toEqual(["a.h:Derived::run -> a.h:Base::run"]);
});
