import { expect, test } from "@jest/globals";
import { edgesOf, expectResolution, graphOf } from "../../../support/fixture.js";

test("an import alias hides the original name", () =>
  expectResolution(`
=== billing/tax.py
def rate(): ...
=== checkout.py
from billing.tax import rate as vat
total = vat() + rate()
#       ^ billing/tax.py:rate
#               ^ unresolved
`));

test("dotted modules, module aliases and re-exports are followed", () =>
  expectResolution(`
=== src/shop/__init__.py
from . import cart
from .cart import Cart as Cart
=== src/shop/cart.py
class Cart: ...
def append(): ...
=== main.py
import shop.cart
from shop import cart as m
shop.cart.append()
#         ^ src/shop/cart.py:append
m.append()
# ^ src/shop/cart.py:append
shop.Cart()
#    ^ src/shop/cart.py:Cart
`));

test("a star import obeys __all__ and underscores, and survives a cycle", () =>
  expectResolution(`
=== a.py
from b import *
__all__ = ["listed"]
__all__ += ["far"]
def listed(): ...
def unlisted(): ...
=== b.py
from a import *
def far(): ...
def _hidden(): ...
=== main.py
from a import *
_ = listed(), unlisted(), far(), _hidden(), nowhere()
#   ^ a.py:listed
#             ^ unresolved
#                         ^ b.py:far
#                                ^ unresolved
#                                           ^ unresolved
`));

test("a project file never captures a standard or third-party import", async () => {
  const fixture = `
=== lib/__init__.py
=== lib/json.py
def dumps(): ...
=== lib/yaml.py
def load(): ...
=== lib/use.py
import json, yaml
_ = json.dumps(), yaml.load()
#        ^ external
#                      ^ unresolved
=== typing.py
=== tests/fixtures/lib.py
=== tests/test_use.py
import lib, typing
`;
  await expectResolution(fixture);
  expect(await edgesOf(fixture, "IMPORTS")).toEqual(["tests/test_use.py -> lib/__init__.py"]);
});

test("several projects, and a namespace package that spans them", async () => {
  const fixture = `
=== one/pyproject.toml
[project]
name = "acme-core"
=== one/src/acme/core/__init__.py
from acme.extra.tool import run
=== two/setup.cfg
[metadata]
name = acme-extra
=== two/acme/extra/__init__.py
=== two/acme/extra/tool.py
from ..extra import tool
import acme.core
def run(): ...
`;
  expect(await edgesOf(fixture, "IMPORTS")).toEqual([
    "one/src/acme/core/__init__.py -> two/acme/extra/tool.py",
    "two/acme/extra/tool.py -> one/src/acme/core/__init__.py",
  ]);
  const { files } = await graphOf(fixture);
  expect(files.flatMap(({ moduleName, library }) => (moduleName ? `${moduleName} ${library}` : []))).toEqual([
    "acme.core acme-core",
    "acme.extra acme-extra",
    "acme.extra.tool acme-extra",
  ]);
});

test("a repository that is itself a package learns its name from its imports", async () => {
  const { symbols, edges } = await graphOf(`
=== __init__.py
=== db/models.py
def save(): ...
=== views.py
from shop.db.models import save
save()
`);
  expect(symbols.map(({ qualifiedName }) => qualifiedName)).toEqual(["shop.db.models.save"]);
  expect(edges.map(({ kind }) => kind)).toEqual(["CALLS", "IMPORTS"]);
});

test("only a script or an edit of sys.path brings a package's modules in by their bare names", async () => {
  const fixture = `
=== apps/__init__.py
=== apps/helper.py
=== apps/module.py
import helper
=== apps/script.py
import helper
if __name__ == "__main__": pass
=== tests/test_apps.py
import sys
sys.path.insert(0, str(ROOT / "apps"))
import helper
`;
  expect(await edgesOf(fixture, "IMPORTS")).toEqual([
    "apps/script.py -> apps/helper.py",
    "tests/test_apps.py -> apps/helper.py",
  ]);
});

test("an import is marked when it is type-only or deferred, and kept when it cannot be bound", async () => {
  const { edges, files } = await graphOf(`
=== p/__init__.py
=== p/a.py
from typing import TYPE_CHECKING
from ._native import fast
from .b import (
    x)
if TYPE_CHECKING:
    from . import b, c
def f():
    from . import d
=== p/b.py
=== p/c.py
=== p/d.py
`);
  expect(edges).toMatchObject([
    { to: "p/b.py", typeOnly: false, deferred: false, lines: [3, 4, 6] },
    { to: "p/c.py", typeOnly: true, deferred: true },
    { to: "p/d.py", typeOnly: false, deferred: true },
  ]);
  expect(files[1].unresolvedImports).toEqual(["._native"]);
});

test("a stub stands for a compiled module, and gives types to the source beside it", () =>
  expectResolution(`
=== p/__init__.py
=== p/_native.pyi
class Index:
    def add(self) -> None: ...
=== p/plain.py
def make(): return build()
=== p/plain.pyi
from ._native import Index
def make() -> Index: ...
=== main.py
from p.plain import make
_ = make().add()
#   ^ p/plain.py:make
#          ^ p/_native.pyi:Index.add
`));
