import { groupBy } from "../../../../model/collections.js";
import { openParameters } from "../../../resolve/arguments.js";
import { resultOf } from "../../../resolve/generics.js";
import type { Resolver } from "../../../resolve/rules.js";
import { ownerOf } from "../../../resolve/unit.js";
import type { Declaration, Unit } from "../../../resolve/unit.js";
import type { InstanceValue, Value } from "../../../resolve/values.js";
import { isExported } from "../names.js";
import { bodyOf, receiversOf } from "./members.js";
import type { Members } from "./members.js";
import { topLevelOf, visibleFrom } from "./packages.js";
import type { Packages } from "./packages.js";

const MAX_TYPE_DEPTH = 6;

/** Finds the interfaces that a type satisfies, which Go never writes down. */
export class Interfaces {
  private methodsByName: ReadonlyMap<string, Declaration[]> | undefined;

  constructor(
    private readonly resolver: Resolver,
    private readonly units: readonly Unit[],
    private readonly packages: Packages,
    private readonly members: Members,
  ) {}

  satisfiedBy(method: Declaration): Declaration[] {
    const [type] = receiversOf(this.resolver, method);
    if (type === undefined) return [];
    this.methodsByName ??= groupBy(
      this.units.flatMap(topLevelOf).flatMap((one) => (one.definition.kind === "interface" ? bodyOf(one) : [])),
      ({ definition }) => definition.name,
    );
    return visibleFrom(method.unit, this.methodsByName.get(method.definition.name) ?? []).filter((wanted) => {
      const declaration = ownerOf(wanted);
      return declaration && this.matches(method, wanted) && this.satisfies(type, { kind: "instance", declaration });
    });
  }

  /** An interface that embeds an external one asks for methods that are not known. */
  private satisfies(type: InstanceValue, wanted: InstanceValue): boolean {
    if (this.members.foreignTypesOf(wanted).length > 0) return false;
    const own = this.members.allOf(type);
    return this.members.allOf(wanted).every(({ declaration }) => {
      const found = own.find((member) => member.declaration.definition.name === declaration.definition.name);
      return found !== undefined && this.matches(found.declaration, declaration);
    });
  }

  private matches(method: Declaration, wanted: Declaration): boolean {
    const { name, category } = method.definition;
    if (category !== "function") return false;
    if (!isExported(name) && this.packages.of(method.unit) !== this.packages.of(wanted.unit)) return false;
    return method === wanted || this.describeFunction(method, 0) === this.describeFunction(wanted, 0);
  }

  private describeFunction(declaration: Declaration, depth: number): string {
    const parameters = openParameters(declaration, undefined).map((one) => this.resolver.valueOf(one));
    return this.describeAll([...parameters, resultOf(this.resolver, declaration, undefined)], depth);
  }

  private describeAll(types: readonly Value[], depth: number): string {
    return depth > MAX_TYPE_DEPTH ? "" : `(${types.map((type) => this.describe(type, depth + 1)).join()})`;
  }

  /** Identical types get the same text. */
  private describe(type: Value, depth: number): string {
    if (type.kind === "external") return type.name + this.describeAll(type.args, depth);
    if (type.kind === "function") return type.overloads.map((one) => this.describeFunction(one, depth)).join();
    if (type.kind !== "instance") return type.kind;
    const { unit, definition } = type.declaration;
    return definition.name && `${unit.path}#${definition.name}`;
  }
}
