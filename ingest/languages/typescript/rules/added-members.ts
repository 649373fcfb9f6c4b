import type { Query } from "../../../resolve/rules.js";
import type { Unit } from "../../../resolve/unit.js";
import type { Value } from "../../../resolve/values.js";
import { isDeclarationFile, isJavaScriptFile } from "../modules/files.js";
import { ANY_SUBCLASS_MEMBER } from "../vocabulary.js";

/** Code can give a class members that it does not declare, so one is missing only if nothing may have. */
export class AddedMembers {
  private assigned: ReadonlySet<string> | undefined;
  private possible: ReadonlySet<string> | undefined;

  constructor(private readonly units: readonly Unit[]) {}

  /** `lineage` is that of an instance whose classes do not declare the member. */
  mayInclude(lineage: readonly Value[], { name, from }: Query): boolean {
    // Only the checker tells missing from unknown.
    if (from.origin !== "snippet") return true;
    const own = from.facts.assignedMembers ?? [];
    const library = (): Unit[] => this.units.filter(({ file }) => file.role !== "test" && file.role !== "example");
    this.assigned ??= new Set(library().flatMap(({ facts }) => facts.assignedMembers ?? []));
    const classes = lineage.flatMap((owner) => (owner.kind === "instance" ? owner.declaration : []));
    const marks = classes.map(({ definition }) => `${definition.name}.*`);
    if (marks.some((mark) => own.includes(mark) || this.assigned?.has(mark))) return true;

    // No compiler has checked that JavaScript's values are what its comments or declaration files say.
    const isUnchecked = classes.some(({ unit }) => isJavaScriptFile(unit.path) || isDeclarationFile(unit.path));
    if (!isUnchecked && !own.includes(ANY_SUBCLASS_MEMBER)) return false;
    return (this.possible ??= new Set(library().flatMap(membersIn))).has(name);
  }
}

/** The members that a value may have beyond those of its type: a subclass's, or those of any JavaScript object. */
function membersIn(unit: Unit): string[] {
  return unit.facts.definitions.flatMap(({ category, body, bases = [] }) => {
    const counts = category === "class" && (bases.length > 0 || isJavaScriptFile(unit.path));
    return counts && body !== undefined ? [...unit.namesIn(body)] : [];
  });
}
