import { expect, test } from "@jest/globals";
import { edgesOf, graphOf } from "../../../support/fixture.js";

test("include folders are found with no build", async () => {
  const fixture = `
=== db/impl.cc
#include "impl.h"
#include "util/hash.h"
#include <lib/db.h>
#include "../util/crc.h"
=== db/impl.h
=== include/lib/db.h
=== util/crc.h
=== util/hash.h
`;
  expect(await edgesOf(fixture, "IMPORTS")).toEqual(
    ["db/impl.h", "include/lib/db.h", "util/crc.h", "util/hash.h"].map((path) => `db/impl.cc -> ${path}`),
  );
});

test("a file of ours never captures a standard or third-party header of its name", async () => {
  const fixture = `
=== include/lib/sqlite3.h
=== include/lib/vector.h
=== src/main.cpp
#include <vector>
#include <string.h>
#include <sys/time.h>
#include <sqlite3.h>
=== src/string.h
=== src/sys/time.h
`;
  expect(await edgesOf(fixture, "IMPORTS")).toEqual([]);
});

test("the nearer project's header wins", async () => {
  const fixture = `
=== one/include/config.h
=== two/include/config.h
=== two/src/main.cpp
#include <config.h>
`;
  expect(await edgesOf(fixture, "IMPORTS")).toEqual(["two/src/main.cpp -> two/include/config.h"]);
});

const platforms = `
=== app/main.cpp
#include "port.h"
=== linux/port.h
=== windows/port.h
`;

test("an include that nothing decides is unresolved", async () => {
  const { files, edges } = await graphOf(platforms);
  expect([edges, files[0]!.unresolvedImports]).toEqual([[], ["port.h"]]);
});

test.each([
  { directory: "/home/ci/lib/out", file: "../app/main.cpp", command: 'c++ -I/usr/include -I "../windows" -c main.cpp' },
  { directory: "C:\\lib", file: "C:\\lib\\app\\main.cpp", arguments: ["cl", "/IC:\\lib\\windows"] },
])("compile_commands.json decides, though it was written in $directory", async (entry) => {
  const fixture = `${platforms}=== compile_commands.json\n${JSON.stringify([entry])}`;
  expect(await edgesOf(fixture, "IMPORTS")).toEqual(["app/main.cpp -> windows/port.h"]);
});

test("a broken compile_commands.json changes nothing", async () => {
  expect(await edgesOf(`${platforms}=== compile_commands.json\n[null, {"file": 3`, "IMPORTS")).toEqual([]);
});

test("a header is named as users include it, and the library as its build names it", async () => {
  const { files } = await graphOf(`
=== CMakeLists.txt
project(Codec VERSION 1.0)
=== include/codec/frame.h
=== src/frame.cpp
`);
  expect(files.slice(1).map(({ moduleName, library }) => [moduleName, library])).toEqual([
    ["codec/frame.h", "Codec"],
    [undefined, "Codec"],
  ]);
});
