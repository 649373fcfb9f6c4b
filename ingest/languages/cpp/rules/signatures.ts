import { hasTrait } from "../../../facts.js";
import { isGlobal } from "../../../resolve/unit.js";
import type { Declaration } from "../../../resolve/unit.js";
import { isHeader } from "../files.js";
import { isDefinition } from "./linkage.js";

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
  return shown.length > 0 ? shown : group;
}

function arityOf({ definition }: Declaration): number | undefined {
  return definition.parameters?.length;
}
