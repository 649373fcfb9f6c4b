import { FILE_SCOPE, hasTrait } from "../../../facts.js";
import { resultOf } from "../../../resolve/generics.js";
import { memoize } from "../../../resolve/memoize.js";
import type { Resolver } from "../../../resolve/rules.js";
import { lookUpIn, placesAround } from "../../../resolve/scopes.js";
import { ownerOf } from "../../../resolve/unit.js";
import type { Declaration, Place, Unit } from "../../../resolve/unit.js";
import { mapOptions, UNKNOWN } from "../../../resolve/values.js";
import type { Value } from "../../../resolve/values.js";
import { foldersAround, inFolder } from "../paths.js";
import { enteredValue, formOf } from "./typing.js";

const fixturesOf = memoize((unit: Unit) =>
  unit.declarations.filter(({ definition }) => hasTrait(definition, "python:fixture")),
);

/** What pytest passes for a parameter: the result of the nearest fixture of its name. */
export function injectedValue(resolver: Resolver, parameter: Declaration): Value {
  const { unit, definition } = parameter;
  const conftests = foldersAround(unit.path).flatMap(
    (folder) => resolver.unitAt(inFolder(folder, "conftest.py")) ?? [],
  );
  const places = [
    ...placesAround(unit, definition.scope).slice(1),
    ...conftests.map((one) => ({ unit: one, scope: FILE_SCOPE })),
  ];
  for (const place of places) {
    // A fixture may ask for the one that it overrides.
    const fixture = fixturesIn(resolver, place, definition.name).find((found) => found !== ownerOf(parameter));
    if (fixture === undefined) continue;
    return mapOptions(resultOf(resolver, fixture, undefined), (result) => {
      return result.kind === "external" && /generator$|iterator$/.test(formOf(result)) ? enteredValue(result) : result;
    });
  }
  return UNKNOWN;
}

/** The fixtures that a scope offers under a name: its own, which `name=` may rename, and those that it imports. */
function fixturesIn(resolver: Resolver, place: Place, name: string): Declaration[] {
  const own = fixturesOf(place.unit).filter(({ definition }) => definition.scope === place.scope);
  const named = lookUpIn(resolver, place, { name, from: place.unit })?.declarations ?? [];
  return [...named, ...own].filter(({ definition }) => hasTrait(definition, `fixture:${name}`));
}
