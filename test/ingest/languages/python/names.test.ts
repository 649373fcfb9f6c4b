import { test } from "@jest/globals";
import { expectResolution } from "../../../support/fixture.js";

test("parameters and locals of every kind hide a global", () =>
  expectResolution(`
=== a.py
def r(): ...
def parameter(r):
    r()
#   ^ unresolved
def others(items):
    [r() for r in items], r()
#    ^ unresolved
#                         ^ a.py:r
    return lambda r: r()
#                    ^ unresolved
def later():
    def inner():
        r()
#       ^ unresolved
    with open() as r: ...
def matched(value):
    match value:
        case [r]:
            r()
#           ^ unresolved
`));

test("a class's names show in its body, but not in its methods", () =>
  expectResolution(`
=== a.py
def helper(): ...
class A:
    def helper(): ...
    made = helper()
#          ^ a.py:A.helper
    def run(self):
        helper()
#       ^ a.py:helper
`));

test("a variable has the type of the assignments that reach it", () =>
  expectResolution(`
=== a.py
class A:
    def go(self): ...
class B:
    def go(self): ...
def f(flag):
    x = A()
    x = B()
    x.go()
#     ^ a.py:B.go
    if flag:
        x = A()
    else:
        x.go()
#         ^ a.py:B.go
    x.go()
#     ^ a.py:A.go, a.py:B.go
    x = A()
    if flag:
        x = B()
        return
    x.go()
#     ^ a.py:A.go
    while flag:
        x.go()
#         ^ a.py:A.go, unresolved
        x = flag.next
`));

test("isinstance narrows a name only where the test holds", () =>
  expectResolution(`
=== a.py
class A:
    def go(self): ...
def f(x):
    if x and isinstance(x, A):
        x.go()
#         ^ a.py:A.go
    x.go()
#     ^ unresolved
    if not isinstance(x, A):
        raise TypeError
    x.go()
#     ^ a.py:A.go
`));

test("a global that a function assigns has that type elsewhere", () =>
  expectResolution(`
=== a.py
class Pool:
    def take(self): ...
pool = None
def start():
    global pool
    pool = Pool()
def use():
    pool.take()
#        ^ a.py:Pool.take
`));

test("nothing is bound by its name alone", () =>
  expectResolution(`
=== a.py
import threading
from typing import Any
def append(): ...
def url_for(): ...
class MockAccelerator:
    def print(self): ...
    def get(self): ...
    def url_for(self):
        url_for()
#       ^ a.py:url_for
def f(accelerator, loose: Any, lock: threading.Lock):
    accelerator.print()
#               ^ unresolved
    loose.get()
#         ^ unresolved
    lock.get()
#        ^ external
    d = {}
    d.get(1), d.setdefault(1, []).append(2), append()
#     ^ external
#                                 ^ unresolved
#                                            ^ a.py:append
`));

test("a call through a field is no edge, and a call of a global alias is", () =>
  expectResolution(`
=== a.py
class Response: ...
Reply = Response
class App:
    response_class = Response
    def make(self):
        return self.response_class(), Reply()
#                   ^ unresolved
#                                     ^ a.py:Response
`));
