import { expect, test } from "@jest/globals";
import { edgesOf, expectResolution } from "../../../support/fixture.js";

const native = (module: string, library: string) => `
=== pets/__init__.py
=== src/pet.h
struct Pet { void rename(); void feed(int); void feed(); };
Pet adopt();
=== src/module.cpp
#include "pet.h"
void bind_pet(${library}::module_& m) {
  ${library}::class_<Pet> pet(m, "Animal");
  pet.def(${library}::init<>())
     .def("set_name", &Pet::rename)
     .def("eat", ${library}::overload_cast<int>(&Pet::feed))
     .def("feed", [](Pet&) {});
}
${module}(_core, m) {
  bind_pet(m);
  m.def("take_in", &adopt);
}`;

test.each([
  ["PYBIND11_MODULE", "py"],
  ["NB_MODULE", "nb"],
])("%s links Python's names to what is registered under them", (module, library) =>
  expectResolution(`${native(module, library)}
=== pets/care.py
from . import _core
from ._core import Animal
def visit():
    Animal().set_name()
#   ^ src/pet.h:Pet
#            ^ src/pet.h:Pet::rename
    _core.take_in().eat(1)
#         ^ src/pet.h:adopt
#                   ^ src/pet.h:Pet::feed
    Animal().feed()
#            ^ unresolved
    Animal().rename()
#            ^ unresolved
`),
);

test("a stub's functions lead on to their C++ definitions", async () => {
  const fixture = `${native("PYBIND11_MODULE", "py")}
=== pets/_core.pyi
class Animal:
    def set_name(self) -> None: ...
def take_in() -> Animal: ...
`;
  expect((await edgesOf(fixture, "CALLS")).filter((edge) => edge.startsWith("pets/"))).toEqual([
    "pets/_core.pyi:Animal.set_name -> src/pet.h:Pet::rename",
    "pets/_core.pyi:take_in -> src/pet.h:adopt",
  ]);
});
