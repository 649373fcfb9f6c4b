import { hasTrait } from "../../../facts.js";
import { isGlobal } from "../../../resolve/unit.js";
import type { Declaration } from "../../../resolve/unit.js";
import { isHeader } from "../files.js";
import { isBoilerplate, isDefinition } from "./linkage.js";

/** One declaration for each overload. A prototype is preferred, since it has the default arguments and the doc. */
export function shownDeclarations(group: readonly Declaration[]): readonly Declaration[] {
  const [main] = group;
  if (main === undefined || group.length === 1) return group;
  if (main.definition.category === "class") return [main];
  const inHeaders = group.filter((one) => !isDefinition(one) && isHeader(one.unit.path));
  const prototypes = inHeaders.length > 0 ? inHeaders : group.filter((one) => !isDefinition(one));
  const definitions = group.filter(isDefinition);
  const shown = group.filter((one) => {
    if (!isDefinition(one)) return prototypes.includes(one);
    const alike = (others: readonly Declaration[]): number =>
      others.filter((other) => arityOf(other) === arityOf(one)).length;
    if (one.definition.qualifier !== undefined) return false;
    if (!isGlobal(one) || hasTrait(one.definition, "cpp:deleted") || alike(prototypes) === 0) return true;
    return isHeader(one.unit.path) && alike(definitions) > alike(prototypes);
  });
  // The copies and moves that a class defaults or deletes are not how it is used.
  const written = shown.filter(
    (one) => !isBoilerplate(one) || (arityOf(one) === 0 && !hasTrait(one.definition, "cpp:deleted")),
  );
  return [written, shown].find(({ length }) => length > 0) ?? group;
}

function arityOf({ definition }: Declaration): number | undefined {
  return definition.parameters?.length;
}
