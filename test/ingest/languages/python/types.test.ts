import { test } from "@jest/globals";
import { expectResolution } from "../../../support/fixture.js";

const library = `
=== lib.py
class Job:
    def run(self): ...
`;

test("types come from constructors, fields, results and properties", () =>
  expectResolution(`${library}
=== a.py
from lib import Job
class Queue:
    def __init__(self):
        self.job = None
    def fill(self):
        self.job = Job()
    @property
    def head(self): return self.job
    @head.setter
    def head(self, job): ...
    async def take(self) -> "Job | None": ...
    def run(self):
        self.job.run()
#                ^ lib.py:Job.run
async def f():
    Queue().head.run()
#                ^ lib.py:Job.run
    (await Queue().take()).run()
#                          ^ lib.py:Job.run
`));

test("containers, loops, unpacking and context managers pass their types on", () =>
  expectResolution(`${library}
=== a.py
import typing as t
from contextlib import contextmanager
from lib import Job
Jobs = t.Optional[list[Job]]
@contextmanager
def started():
    yield Job()
def f(jobs: Jobs, named: t.Mapping[str, Job], pair: tuple[int, Job], kind: type[Job], *rest: Job):
    for index, job in enumerate(jobs):
        job.run()
#           ^ lib.py:Job.run
    for name, job in named.items():
        job.run(), name.run()
#           ^ lib.py:Job.run
#                       ^ external
    pair[1].run(), rest[3].run(), kind().run(), t.cast("Job", pair).run()
#           ^ lib.py:Job.run
#                          ^ lib.py:Job.run
#                                        ^ lib.py:Job.run
#                                                                   ^ lib.py:Job.run
    with started() as job:
        job.run()
#           ^ lib.py:Job.run
`));

test("type variables are filled from arguments and bases", () =>
  expectResolution(`${library}
=== a.py
from typing import Generic, TypeVar
from lib import Job
T = TypeVar("T")
class Box(Generic[T]):
    def __init__(self, item: T): ...
    def get(self) -> T: ...
class JobBox(Box[Job]): ...
def first[U](items: list[U]) -> U: ...
def f(box: JobBox, jobs: list[Job], bare: Box):
    box.get().run(), Box(Job()).get().run(), first(jobs).run(), bare.get().run()
#             ^ lib.py:Job.run
#                                     ^ lib.py:Job.run
#                                                        ^ lib.py:Job.run
#                                                                          ^ unresolved
`));

test("self and cls keep the receiver's class", () =>
  expectResolution(`
=== a.py
T = TypeVar("T", bound="Base")
class Base:
    def copy(self: T) -> T: ...
    def clone(self) -> Self: ...
    @classmethod
    def make(cls): return cls()
    def same(self): return self
class Child(Base):
    def own(self): ...
Child.make().same().copy().clone().own()
#                                  ^ a.py:Child.own
`));

test("members and super follow the method resolution order", () =>
  expectResolution(`
=== a.py
from vendor import Outside
class Root:
    def go(self): ...
class Left(Root): ...
class Right(Root):
    def go(self): ...
class Both(Left, Right):
    def go(self):
        super().go()
#               ^ a.py:Right.go
class Mixed(Outside, Root):
    def f(self):
        self.go()
#            ^ unresolved
`));

test("an enum's member is its class's instance, and a descriptor is what it gets", () =>
  expectResolution(`${library}
=== a.py
import enum
from lib import Job
class Colour(enum.Enum):
    RED = 1
    def run(self): ...
class Lazy:
    def __get__(self, instance, owner): return Job()
    def run(self): ...
class Holder:
    job = Lazy()
Colour.RED.run(), Holder().job.run()
#          ^ a.py:Colour.run
#                              ^ lib.py:Job.run
`));

test("a test's parameter has the type of the nearest fixture", () =>
  expectResolution(`${library}
=== tests/conftest.py
import pytest
from lib import Job
@pytest.fixture
def job():
    yield Job()
@pytest.fixture(name="spare")
def make_spare():
    return Job()
=== tests/unit/test_job.py
import pytest
@pytest.fixture
def job(job):
    return job
def test_run(job, spare):
    job.run(), spare.run()
#       ^ lib.py:Job.run
#                    ^ lib.py:Job.run
@pytest.mark.parametrize("job", [1])
def test_other(job):
    job.run()
#       ^ unresolved
def helper(job):
    job.run()
#       ^ unresolved
`));

test("definitions that depend on themselves end", () =>
  expectResolution(`
=== a.py
from b import B, value
class A(B):
    def f(self):
        return self.f().g(), value.h()
#                   ^ a.py:A.f
#                                  ^ unresolved
=== b.py
from a import A, value
class B(A): ...
`));
