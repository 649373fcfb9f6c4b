import { expect, test } from "@jest/globals";
import { extractFacts } from "../../../../ingest/extract.js";
import { cpp } from "../../../../ingest/languages/cpp/index.js";
import { outlineOf } from "../../../../ingest/outline.js";
import { edgesOf, graphOf } from "../../../support/fixture.js";

test("a declaration, its definition and its overloads are one symbol", async () => {
  const { symbols, files } = await graphOf(`
=== include/db/db.h
namespace db {
class DB_EXPORT Table {
 public:
  /// Reads a row.
  int Get(int key,  // must exist
          bool cached = true);
  int Get() { return 0; }
};
}
=== table.cc
#include "db/db.h"
using namespace db;
// Slow on purpose.
int Table::Get(int k, bool c) {
  return k;
}
`);
  const get = symbols.filter(({ name }) => name === "Get");
  expect(get).toMatchObject([
    {
      kind: "method",
      publicName: "db::Table::Get",
      parentKey: "include/db/db.h#db::Table",
      signatures: ["int Get()", "int Get(int key, bool cached = true)"],
      doc: "Reads a row.",
    },
  ]);
  expect(get[0]!.locations).toHaveLength(3);
  expect(cpp.importLine(get[0]!, files[1]!)).toBe("#include <db/db.h>");
});

test("rival definitions are separate, and each file calls the one that it sees", async () => {
  const library = "namespace lib { struct Codec { void run(); }; inline Codec make() { return {}; } }";
  const fixture = `
=== a.cpp
#include <lib/codec.h>
static void help() {}
int main() { help(); lib::make().run(); }
=== b.cpp
#include <lib.h>
namespace { void help() {} }
int main() { help(); lib::make().run(); }
=== include/lib/codec.h
${library}
=== single_include/lib.h
${library}
`;
  expect(await edgesOf(fixture, "CALLS")).toEqual([
    "a.cpp:main -> a.cpp:help",
    "a.cpp:main -> include/lib/codec.h:lib::Codec::run",
    "a.cpp:main -> include/lib/codec.h:lib::make",
    "b.cpp:main -> b.cpp:help",
    "b.cpp:main -> single_include/lib.h:lib::Codec::run",
    "b.cpp:main -> single_include/lib.h:lib::make",
  ]);
});

test("a forward declaration and an extern prototype reach a definition that they do not include", async () => {
  const fixture = `
=== a.cpp
void tick();
void run() { tick(); }
=== b.cpp
void tick() {}
`;
  expect(await edgesOf(fixture, "CALLS")).toEqual(["a.cpp:run -> b.cpp:tick"]);
});

test("only what a user can reach through a public header is public", async () => {
  const { symbols } = await graphOf(`
=== include/lib/lib.h
#ifndef LIB_H
#define LIB_H
#define LIB_API __attribute__((visibility("default")))
#define LIB_VERSION 3
struct handle;
enum mode { fast };
namespace lib {
namespace detail { void hidden(); void shared(); }
using detail::shared;
class Pool { public: void take(); protected: void grow(); private: void shrink(); };
enum class Size { small };
}
#endif
=== include/lib/internal/tables.h
void build_tables();
=== src/helpers.h
void assist();
=== src/lib.cpp
#include <lib/lib.h>
struct handle { int secret; };
void lib::Pool::shrink() {}
`);
  expect(symbols.flatMap(({ publicName }) => publicName ?? []).sort()).toEqual([
    "LIB_VERSION",
    "fast",
    "handle",
    "lib::Pool",
    "lib::Pool::take",
    "lib::Size",
    "lib::Size::small",
    "lib::shared",
    "mode",
  ]);
});

test("GoogleTest, Catch2 and doctest cases are tests, and see their fixtures", async () => {
  const fixture = `
=== tests/pool_test.cpp
void take();
struct PoolTest : testing::Test { void Fill(); };
TEST(Pool, Takes) { EXPECT_TRUE(take()); }
TEST_F(PoolTest, Fills) { Fill(); }
TEST_CASE("takes twice", "[pool]") { SECTION("again") { take(); } }
TEST_SUITE("pool") { TEST_CASE_FIXTURE(PoolTest, "fills up") { Fill(); } }
`;
  const { symbols, edges } = await graphOf(fixture);
  const calleeOf = (key: string) => edges.find(({ kind, from }) => kind === "CALLS" && from === key)?.to.split("#")[1];
  expect(symbols.filter(({ isTest }) => isTest).map(({ name, key }) => [name, calleeOf(key)])).toEqual([
    ["Pool.Takes", "take"],
    ["PoolTest.Fills", "PoolTest::Fill"],
    ["takes twice", "take"],
    ["fills up", "PoolTest::Fill"],
  ]);
});

test("an outline keeps declarations, docs and access, and drops bodies", async () => {
  const text = `// Copyright 2024 The Authors
namespace lib {
/** A pool.
 * Not thread safe. */
template <class T>
class Pool : public Base {
  const int used = 0, *limit;
 public:
  enum Mode { eager, lazy = 2 };
  Pool(int size) : used(size) {}
  [[nodiscard]] T take() { return {}; }  // May block.
};
}`;
  expect(outlineOf(cpp, await extractFacts({ path: "pool.h", language: "cpp", text }))).toBe(`namespace lib {

// A pool.
// Not thread safe.
template <class T> class Pool : public Base {
  const int used = 0;
  const int *limit;
public:
  enum Mode {
    eager,
    lazy = 2,
  };
  Pool(int size);
  // May block.
  [[nodiscard]] T take();
};

}`);
});
