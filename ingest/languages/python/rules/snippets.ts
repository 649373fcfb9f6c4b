import { getOrCreate } from "../../../../model/collections.js";
import { FILE_SCOPE, OPAQUE } from "../../../facts.js";
import type { Query, Resolver } from "../../../resolve/rules.js";
import { namesIn, placesAround } from "../../../resolve/scopes.js";
import { isGlobal, ownerOf } from "../../../resolve/unit.js";
import type { Declaration, Unit } from "../../../resolve/unit.js";
import { undeclared, UNRESOLVED } from "../../../resolve/values.js";
import type { InstanceValue, Resolution } from "../../../resolve/values.js";

/** What keeps the checker from reporting a name that Python may well find when the code runs. */
export class SnippetAllowances {
  private readonly globalNames = new Set<string>();
  private readonly classesByMember = new Map<string, Declaration[]>();

  constructor(
    private readonly resolver: Resolver,
    units: readonly Unit[],
  ) {
    for (const declaration of units.flatMap((unit) => (unit.file.role === "test" ? [] : unit.declarations))) {
      const { name, category } = declaration.definition;
      const owner = ownerOf(declaration);
      if (isGlobal(declaration) && category !== "link") this.globalNames.add(name);
      else if (owner?.definition.category === "class") getOrCreate(this.classesByMember, name, () => []).push(owner);
    }
  }

  /** A fragment may use variables and imports from around it, so only a call of a name that is nowhere is missing. */
  undefinedName({ name, from, origin }: Query): Resolution {
    const isCalled = from.facts.expressions.some(
      (one) => from.expression(one.kind === "call" ? one.callee : OPAQUE) === origin,
    );
    if (!isCalled || this.globalNames.has(name)) return UNRESOLVED;
    const candidates = (): string[] => [
      ...namesIn(this.resolver, placesAround(from, origin?.scope ?? FILE_SCOPE)),
      ...this.globalNames,
    ];
    return undeclared({ kind: "missing", what: "name", name, candidates });
  }

  /** An object may be of a subclass of the class that its annotation names. */
  subclassHas({ declaration }: InstanceValue, name: string): boolean {
    return (this.classesByMember.get(name) ?? []).some((holder) => {
      const lineage = this.resolver.lineage({ kind: "instance", declaration: holder });
      return lineage.some((base) => base.kind === "instance" && base.declaration === declaration);
    });
  }
}
