import type { Query } from "../../../resolve/rules.js";
import type { Unit } from "../../../resolve/unit.js";
import type { Value } from "../../../resolve/values.js";
import { isJavaScriptFile } from "../modules/files.js";
import { ANY_SUBCLASS_MEMBER } from "../vocabulary.js";

/** Any file can add to a class or an object, so a member is missing only if none may have. */
export class AddedMembers {
  private added: ReadonlySet<string> | undefined;
  private declared: ReadonlySet<string> | undefined;

  constructor(private readonly units: readonly Unit[]) {}

  /** `lineage` is that of an instance whose classes do not declare the member. */
  mayInclude(lineage: readonly Value[], { name, from }: Query): boolean {
    // Only the checker tells missing from unknown.
    if (from.origin !== "snippet") return true;
    const own = addedBy(from);
    this.added ??= new Set(this.units.flatMap(addedBy));
    const classes = lineage.flatMap((owner) => (owner.kind === "instance" ? owner.declaration : []));
    const names = [name, ...classes.map(({ definition }) => `${definition.name}.*`)];
    if (names.some((one) => own.includes(one) || this.added?.has(one))) return true;

    // Nothing checks JavaScript's types, so there the value may always be of a subclass.
    const mayBeSubclass = own.includes(ANY_SUBCLASS_MEMBER) || classes.some(({ unit }) => isJavaScriptFile(unit.path));
    return mayBeSubclass && (this.declared ??= new Set(this.units.flatMap(declaredBy))).has(name);
  }
}

function addedBy({ facts }: Unit): string[] {
  return facts.expressions.flatMap((one) => (one.kind === "operation" && one.operator === "addedMember" ? (one.text ?? []) : []));
}

/** The members of the file's subclasses. */
function declaredBy(unit: Unit): string[] {
  return unit.facts.definitions.flatMap(({ body, bases }) => (body !== undefined && bases?.length ? [...unit.namesIn(body)] : []));
}
