import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { extractFacts } from "../../../../ingest/extract.js";
import { preprocess } from "../../../../ingest/languages/cpp/preprocess/index.js";
import { edgesOf, graphOf } from "../../../support/fixture.js";

const namesIn = async (fixture: string) =>
  (await graphOf(fixture)).symbols.filter(({ kind }) => kind !== "macro").map(({ qualifiedName }) => qualifiedName);

test.each([
  ["class MY_EXPORT Worker { MY_API Worker(int); };", "Worker Worker::Worker"],
  [
    "class LOCKABLE Mutex MY_FINAL { void Lock() ACQUIRES(mu); int held GUARDED_BY(mu); };",
    "Mutex Mutex::Lock Mutex::held",
  ],
  ["ZEXTERN int ZEXPORT deflate OF((int level));", "deflate"],
  ["char * ZEXPORT gets(file, size) File file; int size; { FREE(file); }", "gets"],
  ["struct Box<enable_if_t<(N > 0)>> { Box() { fill(); } };", "Box Box::Box"],
  ["void run(void (Job::*step)(), Task* task) { (task->job->*(task->step))(); }", "run"],
  ["JSON_PUBLIC(Node *) parse(const char* text);", "parse"],
  ["local Node* first(List* list) { return cast(Node*, list); }", "first"],
  ["typedef enum { RED } COLOUR;", "COLOUR COLOUR::RED"],
  ["class URL { URL(int port) {} };", "URL URL::URL"],
  ["class View {\n  Q_OBJECT\n public slots:\n  void show();\n};", "View View::show"],
  ["void run() { MY_TRY { go(); } MY_CATCH(...) { stop(); } }\nvoid next();", "run next"],
  ['void run() {\n  try { go(); }\n  HANDLE_ERRORS\n}\nvoid show() { printf("%" PRId64 "\\n", 1); }', "run show"],
  ["template <class T, ENABLE_IF(!is_void<T>::value)> void put(T item = {}, void* = 0);", "put"],
  ["template class Box<int>;\nauto size(Box b) noexcept(fits<A<B>, C>) -> decltype(b.size(), void());", "size"],
])("%s parses", async (text, names) => {
  const { diagnostics } = await extractFacts({ path: "a.h", language: "cpp", text });
  expect([diagnostics, (await namesIn(`=== a.h\n${text}`)).join(" ")]).toEqual([[], names]);
});

test("whole #if branches are all read, dead ones are not, and two signatures share one body", async () => {
  const fixture = `
=== a.cpp
#ifdef _WIN32
void windows() {}
#else
void posix() {}
#endif
#if 0
void dead() {
#endif
#ifdef WIDE
void open(wchar_t* path) { narrow(path);
#else
void open(char* path) {
#endif
  posix();
}
void later() {}
`;
  expect(await namesIn(fixture)).toEqual(["windows", "posix", "open", "later"]);
  expect((await graphOf(fixture)).symbols[2]!.unresolvedCalls).toContain("narrow");
});

test("a macro's use is no call of a function of its name, and what its body calls is unresolved", async () => {
  const fixture = `
=== check.h
#define report(text) write_log(text)
#define check(condition) if (!(condition)) report(#condition)
=== main.cpp
#include "check.h"
bool ready();
void run() { check(ready()); }
=== other.cpp
void check(bool) {}
`;
  const { symbols, files } = await graphOf(fixture);
  expect(await edgesOf(fixture, "CALLS")).toEqual(["main.cpp:run -> main.cpp:ready"]);
  expect(await edgesOf(fixture, "USES")).toEqual(["main.cpp:run -> check.h:check"]);
  expect(symbols.find(({ name }) => name === "run")!.unresolvedCalls).toEqual(["check", "report", "write_log"]);
  expect(files[0]!.unresolvedCalls).toEqual([]);
});

test("a namespace that a macro opens gets the name that the macro gives it", async () => {
  const fixture = `
=== config.h
#define LIB_BEGIN_NAMESPACE namespace lib { inline namespace v9 {
#define NAMESPACE_BEGIN(name) namespace name {
#define LIB_NAME lib
=== lib.h
#include "config.h"
LIB_BEGIN_NAMESPACE
NAMESPACE_BEGIN(io)
void read();
NAMESPACE_END(io)
LIB_END_NAMESPACE
namespace LIB_NAME { void start(); }
QT_BEGIN_NAMESPACE
void outside();
QT_END_NAMESPACE
`;
  expect(await namesIn(fixture)).toEqual(["lib::io::read", "lib::start", "outside"]);
});

test("what a file declares with its own macro is read, on the line of the use", async () => {
  const { symbols } = await graphOf(`
=== a.h
#define ADAPTOR(name) struct name##_adaptor : Tag { int get() { return load(); } };
ADAPTOR(big)
`);
  expect(
    symbols
      .slice(1)
      .map(({ qualifiedName, locations, unresolvedCalls }) => [qualifiedName, locations[0].startLine, unresolvedCalls]),
  ).toEqual([
    ["big_adaptor", 2, []],
    ["big_adaptor::get", 2, ["load"]],
  ]);
});

test("a macro that multiplies without end is left as it is", async () => {
  const text = `#define GROW(x) ${"GROW(x x) ".repeat(40)}\nGROW(a)\nvoid after();`;
  expect(await namesIn(`=== a.h\n${text}`)).toEqual(["after"]);
});

test("whatever the text, rewriting keeps every offset and line, and the graph is built", async () => {
  const pieces = String.raw`class struct namespace template typedef using enum operator try decltype new auto int
    A b c LIB_API TEST_F LIB_BEGIN_NAMESPACE LIB_END_NAMESPACE ( ) { } [ ] < > <<< >>> ; , : :: -> . * & = ~ " ' /* */ // \ 1`;
  const piece = fc.constantFrom(
    ...pieces.split(/\s+/),
    "\n",
    "\n#if A\n",
    "\n#else\n",
    "\n#endif\n",
    "\n#define LIB_API ",
  );
  const text = fc.array(piece, { maxLength: 60, size: "max" }).map((parts) => parts.join(" "));
  await fc.assert(
    fc.asyncProperty(text, async (source) => {
      expect(preprocess(source).text.replace(/[^\n]/g, ".")).toBe(source.replace(/[^\n]/g, "."));
      const { diagnostics } = await extractFacts({ path: "a.h", language: "cpp", text: source });
      expect(diagnostics.filter(({ message }) => message !== "syntax error")).toEqual([]);
      await graphOf(`=== a.h\n${source}`);
    }),
    { seed: 1, numRuns: 150 },
  );
});
